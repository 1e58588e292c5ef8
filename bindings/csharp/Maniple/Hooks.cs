#nullable enable
using System;

namespace Maniple
{
    /// <summary>Sees each wave of hits as a batch, in the same order on every machine.</summary>
    /// <remarks>
    /// The methods run in the order below. They may read the battle only through <see cref="Battle.Unit"/>.
    /// An exception waits until the engine has finished, and is then thrown from the step or the command.
    /// </remarks>
    public abstract class DamageHook
    {
        /// <summary>May change the hits that have an attacker, which are grouped by attacker.</summary>
        public virtual void BeforeDealing(Battle battle, Span<PendingHit> hits) { }

        /// <summary>May change any hit. They are grouped by victim, in the order that they land.</summary>
        public virtual void BeforeTaking(Battle battle, Span<PendingHit> hits) { }

        /// <summary>Sees what became of the hits whose victims were still alive.</summary>
        public virtual void AfterTaking(Battle battle, ReadOnlySpan<Hit> hits) { }

        /// <summary>Sees those of them that have an attacker, grouped by attacker.</summary>
        public virtual void AfterDealing(Battle battle, ReadOnlySpan<Hit> hits) { }
    }

    /// <summary>
    /// May veto the weapons that are about to wind up or fire. It is bound as a <see cref="DamageHook"/> is.
    /// </summary>
    public delegate void FireHook(Battle battle, Span<LineOfFire> lines);
}
