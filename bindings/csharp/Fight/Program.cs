// Times a workload or a scenario file through C#, as bindings/c/examples/fight.rs does in Rust.

using System.Diagnostics;
using System.Globalization;
using Maniple;

if (args.Length != 5)
{
    Console.Error.WriteLine("usage: Fight SCENARIO UNITS THREADS WARMUP TICKS");
    return 1;
}
int[] numbers = Array.ConvertAll(args[1..], text => int.Parse(text, CultureInfo.InvariantCulture));
(int units, int threads, int warmup, int ticks) = (numbers[0], numbers[1], numbers[2], numbers[3]);
Config config = new() { Seed = 7, Threads = (uint)threads };
using Battle battle = args[0].EndsWith(".toml", StringComparison.Ordinal)
    ? Battle.FromScenario(File.ReadAllText(args[0]), config, units)
    : Battle.FromWorkload(args[0], units, config);

Run(warmup);
Stopwatch clock = Stopwatch.StartNew();
Run(ticks);
double tickMs = clock.Elapsed.TotalMilliseconds / ticks;
Console.WriteLine($"{battle.Checksum():x16} {tickMs:F4}");
return 0;

// A game would draw from the columns, so they are fetched each tick.
void Run(int count)
{
    for (int tick = 0; tick < count; tick++)
    {
        battle.Step();
        _ = battle.Columns().X;
    }
}
