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

    public static void AKnightHuntsDownASentry()
    {
        using Rules rules = Rules.FromToml(Toml);
        using Battle battle = new(rules, new Config { Seed = 7, Events = EventKinds.Deaths });
        KindId knight = rules.Kind("knight");
        UnitId hunter = battle.Spawn(new Spawn(knight, rules.Faction("red")) { UserData = 1 });
        battle.Spawn(new Spawn(knight, rules.Faction("blue"), new Vec2(10, 0)) { UserData = 2 });
        battle.Order(stackalloc[] { hunter }, Order.AttackMove(new Vec2(20, 0)));

        battle.AddHook(new WithTheSun());
        for (int frame = 0; frame < 900; frame++)
        {
            Frame(battle, 1f / 60);
        }
        Expect.Equal(2ul, Fallen.Single());
        Expect.Equal(new Vec2(20, 0), Sprites[1]);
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
