namespace Maniple.Tests;

internal static class GarbageTests
{
    public static void ATickMakesNoGarbage()
    {
        using Battle battle = Battle.FromWorkload("arcana", 200, new Config { Events = EventKinds.All });
        using Rules rules = battle.CopyRules();
        using Snapshot start = new(), latest = new();
        using Feed feed = new(battle);
        Counter counter = new();
        StatId armor = rules.Stat("armor");
        float[] x = new float[200], y = new float[200];
        long read = 0;
        battle.AddHook(counter);
        battle.SetFireHook((_, lines) => counter.Lines += lines.Length);
        battle.SetMoverOfAll(Mover.Host);
        battle.SnapshotInto(start);

        // The first run grows each array to the size that the second, which is the same fight, needs.
        Fight();
        battle.Rollback(start);
        (counter.Hits, counter.Lines, read) = (0, 0, 0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        Fight();
        Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        Expect.True(counter.Hits > 0 && counter.Lines > 0 && read > 0);

        void Fight()
        {
            for (int tick = 0; tick < 40; tick++)
            {
                battle.Advance(1f / rules.TickRate);
                Columns columns = battle.Columns();
                Unit unit = battle.Unit(columns.Ids[tick]);
                for (int row = 0; row < columns.Count; row++)
                {
                    (x[row], y[row]) = (columns.X[row] + columns.StepX[row], columns.Y[row] + columns.StepY[row]);
                }
                read += battle.Events().Hits.Length + battle.Intents().Length + battle.Projectiles().Length;
                read += battle.Within(Area.Circle(unit.State().Position, 5)).Length;
                read += battle.Nearest(default).Unit.Index;
                read += unit.Buffs().Length + unit.Abilities().Length + unit.Breakdown(armor, out _).Length;
                battle.SetPositions(x, y);
                battle.SetSource([unit.Id], "high ground", [new Modifier { Stat = armor, Value = 1 }]);
                battle.Cast(unit.Id, unit.Abilities()[0].Ability, Target.Caster);
                battle.BeginDraft();
                battle.Order([unit.Id], Order.Hunt);
                battle.Apply(battle.EndDraft());
                battle.SnapshotInto(latest);
                read += tick == 0 ? feed.Update().Length : 0;
            }
        }
    }

    private sealed class Counter : DamageHook
    {
        public long Hits { get; set; }

        public long Lines { get; set; }

        public override void AfterTaking(Battle battle, ReadOnlySpan<Hit> hits) => Hits += hits.Length;
    }
}
