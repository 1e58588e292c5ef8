#nullable enable
using System;

namespace Maniple
{
    /// <summary>
    /// The battle's own arrays, with one item for each unit, corpses included, all in the same order.
    /// </summary>
    /// <remarks>
    /// A step or a command ends them. After one, the properties throw, and spans taken earlier must not be read.
    /// </remarks>
    public readonly unsafe ref struct Columns
    {
        private readonly RawColumns raw;
        private readonly Lease lease;

        internal Columns(in RawColumns raw, Lease lease)
        {
            this.raw = raw;
            this.lease = lease;
        }

        /// <summary>How many units there are.</summary>
        public int Count => (int)raw.Count;

        /// <summary>Ids.</summary>
        public ReadOnlySpan<UnitId> Ids => lease.Span(raw.Ids, raw.Count);

        /// <summary>The numbers that they were spawned with.</summary>
        public ReadOnlySpan<ulong> UserData => lease.Span(raw.UserData, raw.Count);

        /// <summary>Kinds.</summary>
        public ReadOnlySpan<KindId> Kinds => lease.Span(raw.Kinds, raw.Count);

        /// <summary>The factions that they fight for, as bytes to cast to <see cref="FactionId"/>.</summary>
        public ReadOnlySpan<byte> Factions => lease.Span(raw.Factions, raw.Count);

        /// <summary>Whether each lives.</summary>
        public ReadOnlySpan<bool> Alive => lease.Span(raw.Alive, raw.Count);

        /// <summary>Whether each is off the field, and so not to be drawn.</summary>
        public ReadOnlySpan<bool> Withdrawn => lease.Span(raw.Withdrawn, raw.Count);

        /// <summary>The x of each centre.</summary>
        public ReadOnlySpan<float> X => lease.Span(raw.X, raw.Count);

        /// <summary>The y of each centre.</summary>
        public ReadOnlySpan<float> Y => lease.Span(raw.Y, raw.Count);

        /// <summary>The x of each unit's move in the last tick. Draw it at <c>X - StepX * (1 - blend)</c>.</summary>
        public ReadOnlySpan<float> StepX => lease.Span(raw.StepX, raw.Count);

        /// <summary>The y of each move.</summary>
        public ReadOnlySpan<float> StepY => lease.Span(raw.StepY, raw.Count);

        /// <summary>The x of each facing, which has length 1.</summary>
        public ReadOnlySpan<float> FacingX => lease.Span(raw.FacingX, raw.Count);

        /// <summary>The y of each facing.</summary>
        public ReadOnlySpan<float> FacingY => lease.Span(raw.FacingY, raw.Count);

        /// <summary>Radii.</summary>
        public ReadOnlySpan<float> Radii => lease.Span(raw.Radii, raw.Count);

        /// <summary>Health.</summary>
        public ReadOnlySpan<double> Health => lease.Span(raw.Health, raw.Count);

        /// <summary>Maximum health.</summary>
        public ReadOnlySpan<float> MaxHealth => lease.Span(raw.MaxHealth, raw.Count);

        /// <summary>Each unit's target, or no unit.</summary>
        public ReadOnlySpan<UnitId> Targets => lease.Span(raw.Targets, raw.Count);
    }
}
