#nullable enable
using System;

namespace Maniple
{
    public sealed unsafe partial class Battle
    {
        private readonly Results<Intent> intents = new();

        /// <summary>Says who moves some units.</summary>
        public void SetMover(ReadOnlySpan<UnitId> units, Mover mover)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_set_mover(Changing, ids, (nuint)units.Length, mover));
        }

        /// <summary>Says who moves every unit, and those that are spawned or summoned later.</summary>
        public void SetMoverOfAll(Mover mover) => Done(Native.maniple_battle_set_mover_of_all(Changing, mover));

        /// <summary>What each unit that the host moves wants, in row order. One that only stands is left out.</summary>
        public ReadOnlySpan<Intent> Intents() => intents.Of(Reading, 0, static (battle, _, buffer, capacity, count) =>
            Native.maniple_battle_intents(battle, buffer, capacity, count));

        /// <summary>Places the units that the host moves. The spans have an item for each row of the columns.</summary>
        public void SetPositions(ReadOnlySpan<float> x, ReadOnlySpan<float> y)
        {
            fixed (float* xs = x, ys = y) Done(Native.maniple_battle_set_positions(Changing, xs, ys, LengthOf(x, y)));
        }

        /// <summary>Turns the units that the host moves. The spans have an item for each row of the columns.</summary>
        public void SetFacings(ReadOnlySpan<float> x, ReadOnlySpan<float> y)
        {
            fixed (float* xs = x, ys = y) Done(Native.maniple_battle_set_facings(Changing, xs, ys, LengthOf(x, y)));
        }

        /// <summary>Turns each unit to a direction, whoever moves it.</summary>
        public void Face(ReadOnlySpan<Placement> facings)
        {
            fixed (Placement* items = facings) Done(Native.maniple_battle_face(Changing, items, (nuint)facings.Length));
        }

        /// <summary>Says what a faction sees from now on. The rules must have fog.</summary>
        /// <remarks>
        /// The cells run along x from the corner, the lowest x and y, in rows. All outside is unseen.
        /// </remarks>
        public void SetSight(FactionId faction, Vec2 corner, float cellSize, int columns, ReadOnlySpan<bool> seen)
        {
            fixed (bool* cells = seen)
            {
                RawSightMask mask = new()
                {
                    Corner = corner,
                    CellSize = cellSize,
                    Columns = (nuint)columns,
                    Seen = (byte*)cells,
                    Count = (nuint)seen.Length,
                };
                Done(Native.maniple_battle_set_sight(Changing, faction, &mask));
            }
        }

        /// <summary>Returns a faction to its own and its allies' vision.</summary>
        public void ClearSight(FactionId faction) => Done(Native.maniple_battle_clear_sight(Changing, faction));

        private static nuint LengthOf(ReadOnlySpan<float> x, ReadOnlySpan<float> y) => x.Length == y.Length
            ? (nuint)x.Length
            : throw new ArgumentException($"It has {y.Length} items, and x has {x.Length}.", nameof(y));
    }
}
