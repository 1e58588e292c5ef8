#nullable enable
using System;

namespace Maniple
{
    public partial struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>A point or a direction.</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        /// <summary>Whether both parts are equal.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.Equals(b);

        /// <summary>Whether either part differs.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct UnitId : IEquatable<UnitId>
    {
        /// <summary>The id that no unit has.</summary>
        public static UnitId None => default;

        /// <summary>Whether both name the same unit.</summary>
        public static bool operator ==(UnitId a, UnitId b) => a.Equals(b);

        /// <summary>Whether they name different units.</summary>
        public static bool operator !=(UnitId a, UnitId b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(UnitId other) => Index == other.Index && Generation == other.Generation;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is UnitId other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(Index, Generation);

        /// <inheritdoc/>
        public override readonly string ToString() => $"{Index}v{Generation}";
    }

    public partial struct Placement
    {
        /// <summary>A unit, and a point or a direction for it.</summary>
        public Placement(UnitId unit, Vec2 to) => (Unit, To) = (unit, to);
    }

    public partial struct Spawn
    {
        /// <summary>An idle unit of a kind, for a faction.</summary>
        public Spawn(KindId kind, FactionId faction, Vec2 position = default) : this() =>
            (Kind, Faction, Position) = (kind, faction, position);
    }

    public partial struct Order
    {
        /// <summary>Stand, and fight whatever comes within aggro range.</summary>
        public static Order Stop => new() { Kind = OrderKind.Stop };

        /// <summary>Seek out enemies anywhere.</summary>
        public static Order Hunt => new() { Kind = OrderKind.Hunt };

        /// <summary>Stand fast, and fire at what is in range.</summary>
        public static Order Hold => new() { Kind = OrderKind.Hold };

        /// <summary>Walk to a point, ignoring enemies.</summary>
        public static Order Move(Vec2 point) => new() { Kind = OrderKind.Move, Point = point };

        /// <summary>Walk to a point, fighting on the way.</summary>
        public static Order AttackMove(Vec2 point) => new() { Kind = OrderKind.AttackMove, Point = point };

        /// <summary>Attack one unit until it is dead or out of sight.</summary>
        public static Order Attack(UnitId unit) => new() { Kind = OrderKind.Attack, Unit = unit };

        /// <summary>Keep firing at the ground at a point.</summary>
        public static Order AttackGround(Vec2 point) => new() { Kind = OrderKind.AttackGround, Point = point };

        /// <summary>Attack-move back and forth between here and a point.</summary>
        public static Order Patrol(Vec2 point) => new() { Kind = OrderKind.Patrol, Point = point };
    }

    public partial struct Target
    {
        /// <summary>The unit that casts or causes it.</summary>
        public static Target Caster => new() { Kind = TargetKind.Caster };

        /// <summary>A unit.</summary>
        public static Target At(UnitId unit) => new() { Kind = TargetKind.Unit, Unit = unit };

        /// <summary>A point.</summary>
        public static Target At(Vec2 point) => new() { Kind = TargetKind.Point, Point = point };

        /// <summary>A direction from the caster.</summary>
        public static Target Along(Vec2 direction) => new() { Kind = TargetKind.Direction, Point = direction };
    }

    public partial struct Area
    {
        /// <summary>All within a radius of a centre.</summary>
        public static Area Circle(Vec2 center, float radius) =>
            new() { Shape = Shape.Circle, Origin = center, Reach = radius };

        /// <summary>All between two radii of a centre.</summary>
        public static Area Ring(Vec2 center, float inner, float outer) =>
            new() { Shape = Shape.Ring, Origin = center, Inner = inner, Reach = outer };

        /// <summary>The part of a circle within a full angle around a direction.</summary>
        public static Area Cone(Vec2 apex, Vec2 direction, float radius, float degrees) =>
            new() { Shape = Shape.Cone, Origin = apex, Direction = direction, Reach = radius, Degrees = degrees };

        /// <summary>A rectangle that runs from a start along a direction.</summary>
        public static Area Line(Vec2 start, Vec2 direction, float length, float width) =>
            new() { Shape = Shape.Line, Origin = start, Direction = direction, Reach = length, Width = width };
    }

    public partial struct Selection
    {
        /// <summary>The enemies of a faction.</summary>
        public static Selection HostileTo(FactionId faction) => new() { Sides = Sides.HostileTo, Faction = faction };

        /// <summary>A faction and its allies.</summary>
        public static Selection AlliedWith(FactionId faction) => new() { Sides = Sides.AlliedWith, Faction = faction };

        /// <summary>One faction.</summary>
        public static Selection Of(FactionId faction) => new() { Sides = Sides.Of, Faction = faction };
    }

    public partial struct TagSet
    {
        /// <summary>This set with one more tag.</summary>
        public readonly TagSet With(TagId tag) => (int)tag switch
        {
            < 64 => new() { Low = Low | 1UL << (int)tag, High = High },
            < 128 => new() { Low = Low, High = High | 1UL << (int)tag - 64 },
            _ => throw new ArgumentOutOfRangeException(nameof(tag)),
        };
    }
}
