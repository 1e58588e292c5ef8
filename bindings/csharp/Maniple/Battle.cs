#nullable enable
using System;
using System.Text;
using static Maniple.ManipleException;

namespace Maniple
{
    /// <summary>One fight, stepped at a fixed rate. Use it from one thread at a time, and dispose of it.</summary>
    /// <remarks>
    /// It has no finalizer, since one could free the memory under a span that is still being read.
    /// A span that a method returns lasts until that method is next called.
    /// </remarks>
    public sealed unsafe partial class Battle : IDisposable
    {
        private readonly Lender state = new(), events = new();
        private RawBattle* handle;

        /// <summary>An empty battle.</summary>
        public Battle(Rules rules, Config config = default)
        {
            RawBattle* battle;
            Check(Native.maniple_battle_new(Given(rules).Handle, &config, &battle));
            handle = battle;
        }

        private Battle(RawBattle* handle) => this.handle = handle;

        /// <summary>
        /// Rises with each release that changes what happens in a battle. Lockstep peers must agree on it.
        /// </summary>
        public static uint SimulationVersion => Native.maniple_simulation_version();

        /// <summary>The handle, for a call that leaves the columns alone.</summary>
        internal RawBattle* Reading => handle != null ? handle : throw new ObjectDisposedException(nameof(Battle));

        /// <summary>The handle, for a call that may move the columns.</summary>
        internal RawBattle* Changing
        {
            get
            {
                state.EndLeases();
                return Reading;
            }
        }

        /// <summary>
        /// The battle that a TOML file of rules and armies describes, scaled to a number of units unless that is 0.
        /// </summary>
        public static Battle FromScenario(string toml, Config config = default, int units = 0)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(toml);
            RawBattle* battle;
            fixed (byte* text = bytes)
            {
                Check(Native.maniple_battle_from_scenario(text, (nuint)bytes.Length, (nuint)units, &config, &battle));
            }
            return new Battle(battle);
        }

        /// <summary><see cref="FromScenario"/> for a file on disk, which may include others.</summary>
        public static Battle FromScenarioFile(string path, Config config = default, int units = 0)
        {
            RawBattle* battle;
            fixed (byte* text = Utf8.Name(path, default))
            {
                Check(Native.maniple_battle_from_scenario_file(text, (nuint)units, &config, &battle));
            }
            return new Battle(battle);
        }

        /// <summary>One of the benchmark workloads, such as <c>brawl</c>.</summary>
        public static Battle FromWorkload(string name, int units, Config config = default)
        {
            RawBattle* battle;
            fixed (byte* text = Utf8.Name(name, stackalloc byte[Utf8.NameBytes]))
            {
                Check(Native.maniple_battle_from_workload(text, (nuint)units, &config, &battle));
            }
            return new Battle(battle);
        }

        /// <summary>Runs one tick.</summary>
        public void Step() => Done(Native.maniple_battle_step(Changing));

        /// <summary>
        /// Lets time pass, and runs the ticks that fall due. The events are then those of all of them.
        /// </summary>
        /// <returns>The blend factor: the share of the next tick that has passed.</returns>
        public float Advance(float seconds)
        {
            float blend;
            Done(Native.maniple_battle_advance(Changing, seconds, &blend));
            return blend;
        }

        /// <summary>
        /// Lets time pass as <see cref="Advance"/> does, but only counts the ticks that fall due. For each of them,
        /// move your units, step, and read the events.
        /// </summary>
        public (int Ticks, float Blend) TicksDue(float seconds)
        {
            uint ticks;
            float blend;
            Check(Native.maniple_battle_ticks_due(Reading, seconds, &ticks, &blend));
            return ((int)ticks, blend);
        }

        /// <summary>Records these kinds of event from now on, in place of those before.</summary>
        public void Subscribe(EventKinds kinds) => Done(Native.maniple_battle_subscribe(Changing, kinds));

        /// <summary>The rules that it runs by, for the caller to dispose of.</summary>
        public Rules CopyRules()
        {
            RawRules* rules;
            Check(Native.maniple_battle_rules(Reading, &rules));
            return new Rules(rules);
        }

        /// <summary>Frees the battle, and lets its threads end.</summary>
        public void Dispose()
        {
            Check(Native.maniple_battle_free(handle));
            handle = null;
            state.EndLeases();
            events.EndLeases();
            ReleaseHooks();
        }

        internal static T Given<T>(T? argument) where T : class =>
            argument ?? throw new ArgumentNullException(nameof(argument), $"A {typeof(T).Name} is needed.");
    }
}
