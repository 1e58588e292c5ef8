namespace Maniple.Tests;

/// <summary>A red archer at the origin, and a blue dummy within its range.</summary>
internal sealed class Arena : IDisposable
{
    public Arena()
    {
        Rules = Rules.FromFile(Path.Combine(AppContext.BaseDirectory, "arena.toml"));
        Battle = new Battle(Rules, new Config { Seed = 7, Events = EventKinds.All });
        (Red, Blue) = (Rules.Faction("red"), Rules.Faction("blue"));
        Archer = Battle.Unit(Battle.Spawn(new Spawn(Rules.Kind("archer"), Red)));
        Dummy = Battle.Unit(Battle.Spawn(new Spawn(Rules.Kind("dummy"), Blue, new Vec2(5, 0))));
    }

    public Rules Rules { get; }

    public Battle Battle { get; }

    public FactionId Red { get; }

    public FactionId Blue { get; }

    public Unit Archer { get; }

    public Unit Dummy { get; }

    public void Run(int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            Battle.Step();
        }
    }

    public void Dispose()
    {
        Battle.Dispose();
        Rules.Dispose();
    }
}
