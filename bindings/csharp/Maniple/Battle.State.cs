#nullable enable
using System;
using static Maniple.ManipleException;

namespace Maniple
{
    public sealed unsafe partial class Battle
    {
        private readonly Bytes drafts = new();

        /// <summary>A battle at the start of a replay. It is read as any other, but takes no commands.</summary>
        public static Battle FromReplay(ReadOnlySpan<byte> replay, Config config = default)
        {
            RawBattle* battle;
            fixed (byte* bytes = replay)
            {
                Check(Native.maniple_battle_from_replay(bytes, (nuint)replay.Length, &config, &battle));
            }
            return new Battle(battle);
        }

        /// <summary>
        /// An empty battle that follows a <see cref="Feed"/>. It is read as any other, but takes no commands.
        /// </summary>
        public static Battle NewReplica(Rules rules)
        {
            RawBattle* battle;
            Check(Native.maniple_battle_new_replica(Given(rules).Handle, &battle));
            return new Battle(battle);
        }

        /// <summary>Replaces what a snapshot holds with the battle as it stands.</summary>
        public void SnapshotInto(Snapshot snapshot) =>
            Check(Native.maniple_battle_snapshot(Reading, Given(snapshot).Handle));

        /// <summary>Returns to a snapshot. Threads, hooks and subscriptions stay as they are.</summary>
        public void Rollback(Snapshot snapshot) =>
            Done(Native.maniple_battle_rollback(Changing, Given(snapshot).Handle));

        /// <summary>A new array that any machine and any later release can load. It does not hold the rules.</summary>
        public byte[] Save()
        {
            RawBytes save;
            Check(Native.maniple_battle_save(Reading, &save));
            return Bytes.ToArray(save);
        }

        /// <summary>Replaces the battle with a saved one, under its present rules.</summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save) Done(Native.maniple_battle_load(Changing, bytes, (nuint)save.Length));
        }

        /// <summary>Goes on under other rules. An id that you kept still means its name, or throws if that is gone.</summary>
        /// <remarks>
        /// Look up new names after this call. If the new rules have given out ids already, the battle takes over those.
        /// </remarks>
        public void SwapRules(Rules rules) => Done(Native.maniple_battle_swap_rules(Changing, Given(rules).Handle));

        /// <summary>From now on, commands are written down and not carried out.</summary>
        public void BeginDraft() => Check(Native.maniple_battle_begin_draft(Reading));

        /// <summary>Returns the drafted commands as bytes, and goes back to carrying commands out.</summary>
        public ReadOnlySpan<byte> EndDraft()
        {
            RawBytes commands;
            Check(Native.maniple_battle_end_draft(Reading, &commands));
            return drafts.Take(commands);
        }

        /// <summary>
        /// Carries out the commands of a draft. Returns how many the battle refused, which are passed over.
        /// </summary>
        public int Apply(ReadOnlySpan<byte> commands)
        {
            nuint refused;
            fixed (byte* bytes = commands)
            {
                Done(Native.maniple_battle_apply(Changing, bytes, (nuint)commands.Length, &refused));
            }
            return (int)refused;
        }

        /// <summary>Records every command and tick from now on, with a keyframe every so many ticks.</summary>
        public void StartRecording(uint keyframeEvery) =>
            Done(Native.maniple_battle_start_recording(Changing, keyframeEvery));

        /// <summary>Ends the recording, and returns it as a new array.</summary>
        public byte[] StopRecording()
        {
            RawBytes replay;
            Check(Native.maniple_battle_stop_recording(Changing, &replay));
            return Bytes.ToArray(replay);
        }

        /// <summary>The span of the replay that this battle plays.</summary>
        public ReplayInfo ReplayInfo()
        {
            ReplayInfo info;
            Check(Native.maniple_replay_info(Reading, &info));
            return info;
        }

        /// <summary>Plays a replay's next tick. Returns false at the end.</summary>
        public bool PlayTick()
        {
            bool played;
            Done(Native.maniple_replay_step(Changing, &played));
            return played;
        }

        /// <summary>Takes a replay to the end of a tick, earlier or later.</summary>
        public void Seek(uint tick) => Done(Native.maniple_replay_seek(Changing, tick));

        /// <summary>Applies a feed's update to a replica.</summary>
        public void ApplyUpdate(ReadOnlySpan<byte> update)
        {
            fixed (byte* bytes = update) Done(Native.maniple_replica_apply(Changing, bytes, (nuint)update.Length));
        }
    }
}
