using System.Reflection;

namespace Maniple.Tests;

internal static class ErrorTests
{
    /// <summary>This also shows that the library exports all that is declared.</summary>
    public static void EveryNativeCallRefusesNullPointers()
    {
        MethodInfo[] calls = Array.FindAll(typeof(Native).GetMethods(), call => call.ReturnType == typeof(Status));
        Expect.True(calls.Length > 100);
        foreach (MethodInfo call in calls)
        {
            bool freesHandle = call.Name.Contains("_free") && call.Name != "maniple_bytes_free";
            object? status = call.Invoke(null, new object?[call.GetParameters().Length]);
            Expect.Equal(freesHandle ? Status.Ok : Status.NullPointer, status, call.Name);
        }
    }

    public static unsafe void EveryCallOnABattleRefusesItsOtherNullPointers()
    {
        using Arena arena = new();
        ulong before = arena.Battle.Checksum();
        foreach (MethodInfo call in typeof(Native).GetMethods())
        {
            Type[] types = Array.ConvertAll(call.GetParameters(), parameter => parameter.ParameterType);
            bool needsOthers = types.Count(type => type.IsPointer) > 1 && call.Name != "maniple_battle_advance";
            if (!needsOthers || !types.Contains(typeof(RawBattle*)))
            {
                continue;
            }
            object?[] arguments = Array.ConvertAll(types, type =>
                type == typeof(RawBattle*) ? Pointer.Box(arena.Battle.Reading, type)
                : type == typeof(UnitId) ? arena.Archer.Id
                : type == typeof(nuint) ? (object)(nuint)1
                : null);
            bool wrongSort = call.Name.StartsWith("maniple_repl", StringComparison.Ordinal);
            Expect.Equal(wrongSort ? Status.Refused : Status.NullPointer, call.Invoke(null, arguments), call.Name);
        }
        Expect.Equal(before, arena.Battle.Checksum());
    }

    public static void BadArgumentsThrowAndChangeNothing()
    {
        using Arena arena = new();
        Battle battle = arena.Battle;
        UnitId archer = arena.Archer.Id, gone = arena.Dummy.Id;
        battle.Despawn([gone]);
        ulong before = battle.Checksum();

        Expect.True(battle.Contains(archer) && !battle.Contains(gone) && !battle.Contains(UnitId.None));
        Expect.Refused(Status.StaleUnit, "stale", () => arena.Dummy.State());
        Expect.Refused(Status.StaleUnit, "stale", () => battle.Order([archer, gone], Order.Hold));
        Expect.Refused(Status.UnknownDefinition, "ärcher", () => arena.Rules.Kind("ärcher"));
        Expect.Refused(Status.UnknownDefinition, "xxx", () => arena.Rules.Kind(new string('x', 500)));
        Expect.Refused(Status.UnknownDefinition, "ItemId", () => battle.Equip([archer], ItemId.None));
        Expect.Refused(Status.InvalidRules, "line 1", () => Rules.FromToml("units = 3"));
        Expect.Refused(Status.InvalidArgument, "Mover", () => battle.SetMoverOfAll((Mover)7));
        Expect.Refused(Status.InvalidArgument, "OrderKind", () => battle.Order([], new() { Kind = (OrderKind)99 }));
        Expect.Refused(Status.WrongLength, "2 items", () => battle.SetPositions([0, 0], [0, 0]));
        Expect.Refused(Status.WrongLength, "cells", () => battle.SetSight(arena.Red, default, 1, -1, [true]));
        Expect.Refused(Status.Refused, "limit", () => Battle.FromWorkload("brawl", -1));
        Expect.Refused(Status.InvalidData, "not a Maniple", () => battle.Load([1, 2, 3]));
        Expect.Throws<ArgumentNullException>(() => battle.Rollback(null!));
        Expect.Throws<ArgumentNullException>(() => battle.AddHook(null!));
        Expect.Throws<ArgumentException>(() => battle.SetPositions([0], []));
        Expect.Throws<ArgumentException>(() => battle.Spawn(new Spawn[2], new UnitId[1]));
        Expect.Throws<ArgumentException>(() => arena.Rules.Kind("archer\0"));
        Expect.Equal(before, battle.Checksum());
    }

    public static void WhatIsDisposedOrOutOfDateThrows()
    {
        Arena arena = new();
        Battle battle = arena.Battle;
        Expect.Throws<InvalidOperationException>(() =>
        {
            Columns columns = battle.Columns();
            battle.Step();
            _ = columns.X;
        });
        Expect.Throws<InvalidOperationException>(() =>
        {
            Events events = battle.Events();
            arena.Dispose();
            _ = events.Hits;
        });
        arena.Dispose();
        Expect.Throws<ObjectDisposedException>(battle.Step);
        Expect.Throws<ObjectDisposedException>(() => arena.Archer.State());
        Expect.Throws<ObjectDisposedException>(() => arena.Rules.Kind("archer"));
    }

    public static void AHooksExceptionComesOutOfTheStep()
    {
        using Arena arena = new();
        arena.Battle.SetFireHook((_, _) => throw new TimeoutException());
        Expect.Throws<TimeoutException>(() => arena.Run(20));

        arena.Battle.SetFireHook((battle, _) => battle.Dispose());
        Expect.Refused(Status.Busy, "hook", () => arena.Run(20));

        arena.Battle.ClearHooks();
        arena.Run(20);
        Expect.True(arena.Dummy.State().Health < 1000);
    }

    public static void AHooksExceptionIsNotLeftForALaterCall()
    {
        using Arena arena = new();
        arena.Battle.StartRecording(1);
        arena.Run(20);
        using Battle replay = Battle.FromReplay(arena.Battle.StopRecording());
        replay.AddHook(new Saboteur());
        Expect.Throws<TimeoutException>(() =>
        {
            while (replay.PlayTick()) { }
        });
        replay.Seek(0);
    }

    /// <summary>Makes a replay diverge in the same tick that it throws.</summary>
    private sealed class Saboteur : DamageHook
    {
        public override void BeforeTaking(Battle battle, Span<PendingHit> hits)
        {
            hits[0].Cancelled = true;
            throw new TimeoutException();
        }
    }
}
