namespace Maniple.Tests;

/// <summary>Expected values follow from arena.toml.</summary>
internal static class BattleTests
{
    public static void RulesGiveNamesAndCounts()
    {
        using Arena arena = new();
        using Rules copy = arena.Battle.CopyRules();
        Expect.Equal(("archer", "Bogenschütze", ""), copy.Info(Sort.Kind, (ushort)copy.Kind("archer")));
        Expect.Equal((3, 2, 10u), (copy.Count(Sort.Kind), copy.Count(Sort.Faction), copy.TickRate));
        Expect.Equal(arena.Rules.Fingerprint, copy.Fingerprint);
    }

    public static void ACastCostsTakesTimeAndCoolsDown()
    {
        using Arena arena = new();
        (Unit archer, AbilityId bolt) = (arena.Archer, arena.Rules.Ability("bolt"));
        Target dummy = Target.At(arena.Dummy.Id);
        Expect.Equal(CastVerdict.Started, arena.Battle.Cast(archer.Id, bolt, dummy).Verdict);
        Expect.Equal((bolt, 1f), (archer.Cast().Ability, archer.Cast().Time.Remaining));
        Expect.Equal(30, archer.Pool(arena.Rules.Pool("mana")).Value);
        Expect.True(!archer.Pool(arena.Rules.Pool("rage")).Exists);

        arena.Run(20);
        Expect.Equal((AbilityId.None, 0.75f), (archer.Cast().Ability, archer.Abilities()[0].Cooldown.Fraction));
        CastOutcome[] outcomes = new CastOutcome[1];
        arena.Battle.Cast([new Cast { Unit = archer.Id, Ability = bolt, Target = dummy }], outcomes);
        Expect.Equal((CastVerdict.OnCooldown, 3f), (outcomes[0].Verdict, outcomes[0].ReadyIn));
    }

    public static void ItemsBuffsAndSourcesShowInTheUnit()
    {
        using Arena arena = new();
        (Battle battle, Rules rules, Unit archer) = (arena.Battle, arena.Rules, arena.Archer);
        (StatId armor, ItemId ring, TagId tag) = (rules.Stat("armor"), rules.Item("ring"), rules.Tag("undead"));
        Immunity fear = new() { Kind = ImmunityKind.Control, Control = Control.Fear };
        battle.Equip([archer.Id], ring);
        Expect.Equal(1, battle.ApplyBuff([archer.Id], rules.Buff("daze"), 7, arena.Dummy.Id));
        battle.SetSource(
            [archer.Id],
            "wings",
            [new Modifier { Stat = armor, Operation = Operation.Multiply, Value = 3 }],
            [new Trait { Kind = TraitKind.Movement, Movement = Movement.Fly, Priority = 300 }],
            [fear],
            default(TagSet).With(tag));

        Expect.Equal((6f, ring, Movement.Fly), (archer.Stat(armor), archer.Items()[0], archer.State().Movement));
        Expect.Equal((7f, arena.Dummy.Id), (archer.Buffs()[0].Remaining, archer.Buffs()[0].Applier));
        Expect.True(archer.HasTag(tag) && archer.IsImmune(fear) && archer.IsUnder(Control.Stun));
        Expect.True(archer.State() is { Alive: true, OnField: true, CanMove: false, Stealth: false });
        Contribution[] parts = archer.Breakdown(armor, out float baseArmor).ToArray();
        Expect.Equal((0f, 2), (baseArmor, parts.Length));
        Expect.Equal((ushort)ring, parts.Single(part => part.Origin == Origin.Item).OriginId);

        battle.RemoveSource([archer.Id], "wings");
        battle.Unequip([archer.Id], ring);
        Expect.Equal((1, 0f), (battle.RemoveBuff([archer.Id], rules.Buff("daze")), archer.Stat(armor)));
    }

    public static void CommandsChangeWhatTheyName()
    {
        using Arena arena = new();
        (Battle battle, Rules rules, Unit archer) = (arena.Battle, arena.Rules, arena.Archer);
        UnitId dummy = arena.Dummy.Id;
        UnitId[] one = [archer.Id];
        battle.Withdraw(one);
        Expect.True(battle.Columns().Withdrawn[(int)archer.State().Row]);
        battle.Deploy([new(archer.Id, new Vec2(1, 2))]);
        battle.SetHome([new(archer.Id, new Vec2(3, 4))]);
        battle.Face([new(archer.Id, new Vec2(0, -2))]);
        battle.OrderEach([new UnitOrder { Unit = archer.Id, Order = Order.Move(new Vec2(8, 9)) }]);
        battle.QueueOrder(one, Order.Attack(dummy));
        battle.AddThreat(one, dummy, 5);
        battle.SetLevel(one, 2);
        battle.AddExperience(one, 250);
        battle.SetParent(one, dummy);
        battle.SetMover(one, Mover.Host);
        battle.ChangePool(one, rules.Pool("health"), PoolChange.Set, 40);
        battle.Heal(one, 5);
        battle.SetUpgrade(arena.Red, rules.Upgrade("forging"), 3);

        UnitState state = archer.State();
        Expect.Equal((new Vec2(1, 2), new Vec2(3, 4), new Vec2(0, -1)), (state.Position, state.Home, state.Facing));
        Expect.Equal((OrderKind.Move, new Vec2(8, 9)), (state.Order.Kind, state.Order.Point));
        Expect.Equal((3u, 50d, 400d, 45d), (state.Level, state.Experience, state.ExperienceNeeded, state.Health));
        Expect.Equal((dummy, Mover.Host, dummy), (state.Parent, state.Mover, archer.QueuedOrders()[0].Unit));
        Expect.Equal((dummy, 5f), (archer.Threat()[0].Rival, archer.Threat()[0].Amount));
        Expect.Equal(3u, battle.UpgradeLevel(arena.Red, rules.Upgrade("forging")));

        battle.SetRelation(arena.Red, arena.Blue, Relation.Allied);
        battle.SetFaction(one, arena.Blue);
        battle.Morph(one, rules.Kind("banner"));
        Expect.Equal(Relation.Allied, battle.Relation(arena.Blue, arena.Red));
        Expect.Equal((arena.Blue, rules.Kind("banner")), (archer.State().Faction, archer.State().Kind));
    }

    public static void HooksChangeHitsAndEventsReportThem()
    {
        using Arena arena = new();
        DamageTypeId fire = arena.Rules.DamageType("fire");
        arena.Battle.AddHook(new Ward(fire));
        GC.Collect();
        arena.Battle.Damage([arena.Dummy.Id], new Damage { Amount = 100, Attacker = arena.Archer.Id });
        arena.Battle.Damage([arena.Archer.Id], new Damage { Amount = 100 });
        arena.Run(1);

        Hit[] hits = arena.Battle.Events().Hits.ToArray();
        Expect.Equal((100f * 2 * 3 - 50, 50f, fire), (hits[0].Applied, hits[0].Absorbed, hits[0].DamageType));
        Expect.Equal((arena.Archer.Id, DamageSource.Ability), (hits[0].Attacker.Id, hits[0].Source));
        Expect.Equal((HitOutcome.Cancelled, UnitId.None), (hits[1].Outcome, hits[1].Attacker.Id));
        Expect.Equal(550, arena.Battle.Tally().Damage);
    }

    public static void QueriesOutgrowTheirArrays()
    {
        using Arena arena = new();
        Spawn[] row = new Spawn[100];
        UnitId[] ids = new UnitId[row.Length];
        for (int place = 0; place < row.Length; place++)
        {
            row[place] = new Spawn(arena.Rules.Kind("dummy"), arena.Blue, new Vec2(2 * place, 50));
        }
        arena.Battle.Spawn(row, ids);
        Expect.True(arena.Battle.Within(Area.Circle(new Vec2(0, 50), 1)).SequenceEqual([ids[0]]));
        Expect.True(arena.Battle.Within(Area.Line(new Vec2(0, 50), new Vec2(1, 0), 500, 1)).SequenceEqual(ids));
        Nearest nearest = arena.Battle.Nearest(default, Selection.HostileTo(arena.Red));
        Expect.Equal((arena.Dummy.Id, 4.5f), (nearest.Unit, nearest.Distance));
    }

    public static void TheHostDecidesWhatIsSeenAndWhoWalks()
    {
        using Arena arena = new();
        Battle battle = arena.Battle;
        battle.SetMoverOfAll(Mover.Host);
        battle.Teleport([new(arena.Dummy.Id, new Vec2(9, 0))]);
        battle.SetSight(arena.Red, new Vec2(-5, -5), 10, 2, [true, false]);
        arena.Run(20);
        Expect.Equal(0, battle.Intents().Length);

        battle.ClearSight(arena.Red);
        arena.Run(20);
        Intent intent = battle.Intents()[0];
        Expect.Equal((Motion.Approach, arena.Dummy.Id, 2f), (intent.Motion, intent.Target, intent.Speed));
        Expect.Equal((new Vec2(9, 0), default(Vec2)), (intent.Position, arena.Archer.State().Position));
    }

    public static void AScenarioLoadsWithItsIncludes()
    {
        using Battle battle = Battle.FromScenarioFile(Path.Combine(AppContext.BaseDirectory, "duel.toml"), units: 6);
        Expect.Equal(6, battle.Columns().Count);
        Expect.Refused(Status.InvalidRules, "fehlt-ä.toml", () => Rules.FromFile("fehlt-ä.toml"));
    }

    public static void AScenarioEnds()
    {
        const string duel = """
            factions = { red = {}, blue = {} }
            units.hero = { pools.health.max = 9, weapons = [{ damage = 9, range = 5 }] }
            units.post.pools.health.max = 9
            armies = [{ faction = "red", units.hero = 1 }, { faction = "blue", units.post = 1, center = [2, 0] }]
            """;
        using Battle battle = Battle.FromScenario(duel, new Config { Profile = true });
        using Rules rules = battle.CopyRules();
        while (battle.Outcome().Ending == Ending.Undecided)
        {
            battle.Step();
        }
        Expect.Equal((Ending.Victory, rules.Faction("red")), (battle.Outcome().Ending, battle.Outcome().Winner));
        Expect.True(battle.Profile().Sum(pass => pass.Seconds) > 0);
    }

    private sealed class Ward(DamageTypeId damageType) : DamageHook
    {
        public override void BeforeDealing(Battle battle, Span<PendingHit> hits) =>
            (hits[0].Scale, hits[0].DamageType) = (2, damageType);

        public override void BeforeTaking(Battle battle, Span<PendingHit> hits) =>
            (hits[0].Scale, hits[0].Absorb, hits[0].Cancelled) = (3, 50, hits[0].Attacker == UnitId.None);
    }
}
