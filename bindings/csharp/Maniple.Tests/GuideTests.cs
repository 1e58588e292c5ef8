namespace Maniple.Tests;

/// <summary>The code that docs/embedding-csharp.md quotes.</summary>
internal static class GuideTests
{
    private const string Toml = """
        factions = { red = {}, blue = {} }
        units.knight = { move_speed = 3, pools.health.max = 100, weapons = [{ damage = [20, 30] }] }
        """;

    private static readonly Dictionary<ulong, Vec2> Sprites = new();
    private static readonly List<ulong> Fallen = new();
    private static readonly float[] NextX = new float[2], NextY = new float[2];

    public static void AKnightHuntsDownASentry()
    {
        using Rules rules = Rules.FromToml(Toml);
        using Battle battle = new(rules, new Config { Seed = 7, Events = EventKinds.Deaths });
        KindId knight = rules.Kind("knight");
        UnitId hunter = battle.Spawn(new Spawn(knight, rules.Faction("red")) { UserData = 1 });
        battle.Spawn(new Spawn(knight, rules.Faction("blue"), new Vec2(10, 0)) { UserData = 2 });
        battle.Order(stackalloc[] { hunter }, Order.AttackMove(new Vec2(20, 0)));

        Fallen.Clear();
        battle.AddHook(new WithTheSun());
        for (int frame = 0; frame < 900; frame++)
        {
            Frame(battle, 1f / 60);
        }
        Expect.Equal(2ul, Fallen.Single());
        Expect.Equal(new Vec2(20, 0), Sprites[1]);
    }

    public static void AHostWalksItsKnightAtAnyFrameRate()
    {
        using Rules rules = Rules.FromToml(Toml);
        ulong[] checksums = new ulong[2];
        foreach ((int run, int frameRate) in new[] { (0, 4), (1, 128) })
        {
            using Battle battle = new(rules, new Config { Events = EventKinds.Deaths });
            battle.SetMoverOfAll(Mover.Host);
            battle.Spawn(new Spawn(rules.Kind("knight"), rules.Faction("red")) { Order = Order.Hunt });
            battle.Spawn(new Spawn(rules.Kind("knight"), rules.Faction("blue"), new Vec2(10, 0)));
            Fallen.Clear();
            for (int frame = 0; frame < 10 * frameRate; frame++)
            {
                HostedFrame(battle, 1f / frameRate, 1f / rules.TickRate);
            }
            Expect.Equal((300u, battle.Tally().Deaths), (battle.Tick(), (ulong)Fallen.Count));
            Expect.True(Fallen.Count > 0);
            checksums[run] = battle.Checksum();
        }
        Expect.Equal(checksums[0], checksums[1]);
    }

    private static float HostedFrame(Battle battle, float seconds, float tickLength)
    {
        (int ticks, float blend) = battle.TicksDue(seconds);
        for (; ticks > 0; ticks--)
        {
            Columns units = battle.Columns();
            Span<float> x = NextX.AsSpan(0, units.Count), y = NextY.AsSpan(0, units.Count);
            units.X.CopyTo(x);
            units.Y.CopyTo(y);
            foreach (Intent intent in battle.Intents())
            {
                Walk(intent, tickLength, ref x[(int)intent.Row], ref y[(int)intent.Row]); // your pathfinder
            }
            battle.SetPositions(x, y);
            battle.Step();
            foreach (Death death in battle.Events().Deaths)
            {
                Fallen.Add(death.Unit.UserData);
            }
        }
        return blend;
    }

    private static void Walk(Intent intent, float seconds, ref float x, ref float y)
    {
        if (intent.Motion == Motion.Approach)
        {
            (x, y) = (x + MathF.CopySign(intent.Speed * seconds, intent.Position.X - x), intent.Position.Y);
        }
    }

    private static void Frame(Battle battle, float seconds)
    {
        float behind = 1 - battle.Advance(seconds);
        foreach (Death death in battle.Events().Deaths)
        {
            Fallen.Add(death.Unit.UserData);
        }
        Columns units = battle.Columns();
        ReadOnlySpan<float> x = units.X, y = units.Y, stepX = units.StepX, stepY = units.StepY;
        for (int row = 0; row < units.Count; row++)
        {
            Sprites[units.UserData[row]] = new Vec2(x[row] - stepX[row] * behind, y[row] - stepY[row] * behind);
        }
    }

    private sealed class WithTheSun : DamageHook
    {
        public override void BeforeDealing(Battle battle, Span<PendingHit> hits)
        {
            foreach (ref PendingHit hit in hits)
            {
                if (battle.Contains(hit.Attacker) && battle.Unit(hit.Attacker).State().Facing.X > 0)
                {
                    hit.Scale = 2;
                }
            }
        }
    }
}
