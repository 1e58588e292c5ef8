namespace Maniple.Tests;

internal static class StateTests
{
    public static void SnapshotsAndSavesGoOnAsTheBattleDid()
    {
        using Arena arena = new(), other = new();
        using Snapshot snapshot = new();
        Expect.Refused(Status.Refused, "empty", () => arena.Battle.Rollback(snapshot));
        arena.Run(7);
        arena.Battle.SnapshotInto(snapshot);
        other.Battle.Load(arena.Battle.Save());
        arena.Run(30);
        ulong checksum = arena.Battle.Checksum();

        arena.Battle.Rollback(snapshot);
        Expect.Equal((7u, 7u), (arena.Battle.Tick(), other.Battle.Tick()));
        arena.Battle.SwapRules(other.Rules);
        arena.Run(30);
        other.Run(30);
        Expect.Equal((checksum, checksum), (arena.Battle.Checksum(), other.Battle.Checksum()));
    }

    public static void PeersApplyADraftAlikeAndPassOverWhatIsRefused()
    {
        using Arena sender = new(), receiver = new();
        sender.Battle.BeginDraft();
        sender.Battle.Despawn([sender.Dummy.Id]);
        sender.Battle.Order([sender.Archer.Id], Order.Attack(sender.Dummy.Id));
        sender.Battle.Order([sender.Archer.Id], Order.Hold);
        Expect.Equal(UnitId.None, sender.Battle.Spawn(new Spawn(sender.Rules.Kind("banner"), sender.Red)));
        ReadOnlySpan<byte> turn = sender.Battle.EndDraft();
        Expect.True(sender.Battle.Contains(sender.Dummy.Id));

        Expect.Equal((1, 1), (sender.Battle.Apply(turn), receiver.Battle.Apply(turn)));
        Expect.Equal(OrderKind.Hold, receiver.Archer.State().Order.Kind);
        Expect.Equal(sender.Battle.Checksum(), receiver.Battle.Checksum());
    }

    public static void AReplayPlaysToTheSameEnd()
    {
        using Arena arena = new();
        arena.Battle.StartRecording(10);
        arena.Run(12);
        arena.Battle.Order([arena.Archer.Id], Order.Move(new Vec2(-9, 0)));
        arena.Run(13);
        using Battle replay = Battle.FromReplay(arena.Battle.StopRecording());
        Expect.True(replay.ReplayInfo() is { FirstTick: 0, LastTick: 25, Exact: true });

        replay.Seek(5);
        int played = 0;
        while (replay.PlayTick())
        {
            played++;
        }
        Expect.Equal((20, arena.Battle.Checksum()), (played, replay.Checksum()));
        Expect.Refused(Status.Refused, "replay", () => replay.Despawn([arena.Dummy.Id]));
    }

    public static void ReplicasFollowAFeed()
    {
        using Arena arena = new();
        using Feed feed = new(arena.Battle, arena.Red);
        using Battle early = Battle.NewReplica(arena.Rules), late = Battle.NewReplica(arena.Rules);
        for (int update = 0; update < 15; update++)
        {
            arena.Run(1);
            feed.Watch();
            arena.Run(1);
            early.ApplyUpdate(feed.Update());
        }
        late.ApplyUpdate(feed.CatchUp());
        double health = arena.Dummy.State().Health;
        Expect.True(health < 1000);
        Expect.Equal(health, early.Unit(arena.Dummy.Id).State().Health);
        Expect.Equal(health, late.Unit(arena.Dummy.Id).State().Health);
    }
}
