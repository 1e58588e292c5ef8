// Maniple, a deterministic combat engine. docs/embedding-c.md is the guide.
//
// - Every call that can fail returns a status, which is 0 if it worked. Results go through pointers.
// - An array is a pointer and a count, and may be null if the count is 0. No other pointer may, unless its call says.
// - A call that lists things fills `buffer` up to `capacity`, and writes to `count` how many there are in all.
// - Start from a struct of zeros: every field's default is 0.
// - "No unit" is a ManipleUnitId of zeros, and "no id" is MANIPLE_NO_ID.
//
// Generated: to change it, edit bindings/c/src and run `cargo run -p maniple-generate` in bindings/c.

#ifndef MANIPLE_H
#define MANIPLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Stands where there is no definition, as for a hit that no ability caused.
#define MANIPLE_NO_ID 65535

// How a call went. After an error, the battle is as it was, and `maniple_last_error` names the cause.
enum ManipleStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    MANIPLE_STATUS_OK,
    // A pointer was null.
    MANIPLE_STATUS_NULL_POINTER,
    // A number, an enum, a position or a text was unusable.
    MANIPLE_STATUS_INVALID_ARGUMENT,
    // An array had the wrong number of items.
    MANIPLE_STATUS_WRONG_LENGTH,
    // The results do not fit. Their count has been written, so call again with that much room.
    MANIPLE_STATUS_BUFFER_TOO_SMALL,
    // The id names no unit of this battle.
    MANIPLE_STATUS_STALE_UNIT,
    // The rules have no definition of that name or id.
    MANIPLE_STATUS_UNKNOWN_DEFINITION,
    // The text is not a valid rule set or scenario.
    MANIPLE_STATUS_INVALID_RULES,
    // The bytes are damaged, or belong to other rules or another version.
    MANIPLE_STATUS_INVALID_DATA,
    // The arguments are sound but the battle does not allow it, as when a unit cannot pay.
    MANIPLE_STATUS_REFUSED,
    // A replay did not go as it was recorded. The tick in which that was found has run.
    MANIPLE_STATUS_DIVERGED,
    // The battle is in another call, on another thread or around this hook.
    MANIPLE_STATUS_BUSY,
    // A fault in the engine. A battle that it interrupted can only be freed.
    MANIPLE_STATUS_PANICKED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleStatus ManipleStatus;
#else
typedef uint32_t ManipleStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a cast or an effect can be aimed at.
enum ManipleTargetKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The unit that casts or causes it.
    MANIPLE_TARGET_KIND_CASTER,
    // The unit.
    MANIPLE_TARGET_KIND_UNIT,
    // The point.
    MANIPLE_TARGET_KIND_POINT,
    // The direction from the caster that the point gives.
    MANIPLE_TARGET_KIND_DIRECTION,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleTargetKind ManipleTargetKind;
#else
typedef uint32_t ManipleTargetKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a cast began, and if not, why. All from `NotGranted` on are refusals, which change nothing.
enum ManipleCastVerdict
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has begun. One with no cast time has taken effect already.
    MANIPLE_CAST_VERDICT_STARTED,
    // It waits for the present cast or the global cooldown, and is checked again then.
    MANIPLE_CAST_VERDICT_QUEUED,
    // It went into a draft, so nothing is known yet.
    MANIPLE_CAST_VERDICT_DRAFTED,
    // The unit does not have the ability.
    MANIPLE_CAST_VERDICT_NOT_GRANTED,
    // The unit is dead or off the field.
    MANIPLE_CAST_VERDICT_ABSENT,
    // Crowd control or a trait keeps it from casting.
    MANIPLE_CAST_VERDICT_PREVENTED,
    // It is occupied, and another cast is queued already.
    MANIPLE_CAST_VERDICT_BUSY,
    // The ability is on cooldown.
    MANIPLE_CAST_VERDICT_ON_COOLDOWN,
    // The ability has no charge left.
    MANIPLE_CAST_VERDICT_NO_CHARGES,
    // A pool is missing or holds too little.
    MANIPLE_CAST_VERDICT_CANNOT_AFFORD,
    // The ability is aimed in another way.
    MANIPLE_CAST_VERDICT_WRONG_TARGETING,
    // The unit aimed at is gone, unseen, or not one that the ability can be aimed at.
    MANIPLE_CAST_VERDICT_INVALID_TARGET,
    // The target is too far away.
    MANIPLE_CAST_VERDICT_OUT_OF_RANGE,
    // Something that this list lacks.
    MANIPLE_CAST_VERDICT_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleCastVerdict ManipleCastVerdict;
#else
typedef uint32_t ManipleCastVerdict;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a hit is delivered, which decides the power stat that scales it.
enum ManipleChannel
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Scaled by `physical_power`.
    MANIPLE_CHANNEL_MELEE,
    // Scaled by `physical_power`.
    MANIPLE_CHANNEL_RANGED,
    // Scaled by `spell_power`.
    MANIPLE_CHANNEL_MAGIC,
    // One that this list lacks, which cannot be given.
    MANIPLE_CHANNEL_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleChannel ManipleChannel;
#else
typedef uint32_t ManipleChannel;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a hit came about, which decides the rules on evasion, crits, thorns and leech.
enum ManipleDamageSource
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A weapon without a projectile, on its target.
    MANIPLE_DAMAGE_SOURCE_MELEE,
    // A weapon's projectile, on its target.
    MANIPLE_DAMAGE_SOURCE_RANGED,
    // A weapon's splash, on anyone but its target.
    MANIPLE_DAMAGE_SOURCE_SPLASH,
    // An ability, or an effect that the host ran for a unit.
    MANIPLE_DAMAGE_SOURCE_ABILITY,
    // A buff's pulse.
    MANIPLE_DAMAGE_SOURCE_PULSE,
    // Thorns.
    MANIPLE_DAMAGE_SOURCE_REFLECTION,
    // The effects of a proc.
    MANIPLE_DAMAGE_SOURCE_PROC,
    // Something that no unit caused, such as lava or hunger.
    MANIPLE_DAMAGE_SOURCE_ENVIRONMENT,
    // One that this list lacks, which cannot be given.
    MANIPLE_DAMAGE_SOURCE_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleDamageSource ManipleDamageSource;
#else
typedef uint32_t ManipleDamageSource;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What became of a hit.
enum ManipleHitOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It reached the victim, if only for 0.
    MANIPLE_HIT_OUTCOME_LANDED,
    // The victim evaded it.
    MANIPLE_HIT_OUTCOME_EVADED,
    // The victim is invulnerable, has no health pool, or is immune to every part.
    MANIPLE_HIT_OUTCOME_IMMUNE,
    // A hook cancelled it.
    MANIPLE_HIT_OUTCOME_CANCELLED,
    // Something that this list lacks.
    MANIPLE_HIT_OUTCOME_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleHitOutcome ManipleHitOutcome;
#else
typedef uint32_t ManipleHitOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened to a buff. Each that is added ends in exactly one of the five ways from `Expired` on.
enum ManipleBuffChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A new instance began.
    MANIPLE_BUFF_CHANGE_ADDED,
    // An instance was refreshed, lengthened or given a stack.
    MANIPLE_BUFF_CHANGE_REFRESHED,
    // The unit is immune to it.
    MANIPLE_BUFF_CHANGE_IMMUNE,
    // Its time ran out.
    MANIPLE_BUFF_CHANGE_EXPIRED,
    // A dispel or the host removed it.
    MANIPLE_BUFF_CHANGE_DISPELLED,
    // Another application replaced or removed it.
    MANIPLE_BUFF_CHANGE_REPLACED,
    // Something in its `remove_on` happened, or its absorb was used up.
    MANIPLE_BUFF_CHANGE_BROKEN,
    // Its carrier died or was despawned.
    MANIPLE_BUFF_CHANGE_CARRIER_GONE,
    // Something that this list lacks.
    MANIPLE_BUFF_CHANGE_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleBuffChange ManipleBuffChange;
#else
typedef uint32_t ManipleBuffChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A mark on a pool's scale.
enum ManiplePoolMark
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It rose to its maximum.
    MANIPLE_POOL_MARK_FULL,
    // It fell to its minimum.
    MANIPLE_POOL_MARK_EMPTY,
    // It fell to its `below` threshold.
    MANIPLE_POOL_MARK_BELOW,
    // It rose to its `above` threshold.
    MANIPLE_POOL_MARK_ABOVE,
    // One that this list lacks.
    MANIPLE_POOL_MARK_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManiplePoolMark ManiplePoolMark;
#else
typedef uint32_t ManiplePoolMark;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a unit entered or left.
enum ManiplePresenceChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It was spawned.
    MANIPLE_PRESENCE_CHANGE_SPAWNED,
    // It came back by its respawn rule.
    MANIPLE_PRESENCE_CHANGE_RESPAWNED,
    // It was revived where it lay.
    MANIPLE_PRESENCE_CHANGE_REVIVED,
    // It was despawned, and its id is now stale.
    MANIPLE_PRESENCE_CHANGE_DESPAWNED,
    // It was taken off the field.
    MANIPLE_PRESENCE_CHANGE_WITHDRAWN,
    // It was put back.
    MANIPLE_PRESENCE_CHANGE_DEPLOYED,
    // In a way that this list lacks.
    MANIPLE_PRESENCE_CHANGE_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManiplePresenceChange ManiplePresenceChange;
#else
typedef uint32_t ManiplePresenceChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened to a projectile. Each launch is followed in time by one of the others.
enum ManipleShotChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It set off.
    MANIPLE_SHOT_CHANGE_LAUNCHED,
    // It arrived, whether or not anyone was there.
    MANIPLE_SHOT_CHANGE_LANDED,
    // Its lifetime ran out, or it lost its target.
    MANIPLE_SHOT_CHANGE_FIZZLED,
    // Something that this list lacks.
    MANIPLE_SHOT_CHANGE_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleShotChange ManipleShotChange;
#else
typedef uint32_t ManipleShotChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened to a cast. Each that starts is later finished or interrupted.
enum ManipleCastChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It was paid for and began.
    MANIPLE_CAST_CHANGE_STARTED,
    // Its cast time is over: it took effect, or its channel began.
    MANIPLE_CAST_CHANGE_RELEASED,
    // It is over.
    MANIPLE_CAST_CHANGE_FINISHED,
    // It was cut short.
    MANIPLE_CAST_CHANGE_INTERRUPTED,
    // It was queued, and will not start after all.
    MANIPLE_CAST_CHANGE_DROPPED,
    // Something that this list lacks.
    MANIPLE_CAST_CHANGE_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleCastChange ManipleCastChange;
#else
typedef uint32_t ManipleCastChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Who moves and turns a unit.
enum ManipleMover
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The engine steers it straight, and pushes it out of others.
    MANIPLE_MOVER_ENGINE,
    // The host reads its intents, and writes where it stands and faces.
    MANIPLE_MOVER_HOST,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleMover ManipleMover;
#else
typedef uint32_t ManipleMover;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A move for the host to make.
enum ManipleMotion
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Walk at up to `speed` until its centre is within `range` of `position`, where `target` may stand.
    MANIPLE_MOTION_APPROACH,
    // Stand, and look at `position`.
    MANIPLE_MOTION_FACE,
    // Run in fear along `direction`, which has length 1, at up to `speed`.
    MANIPLE_MOTION_FLEE,
    // Be carried by the whole of `direction` in this tick, as by a knockback.
    MANIPLE_MOTION_DISPLACE,
    // It has blinked or respawned. The engine has put it at `position`, and the host should follow.
    MANIPLE_MOTION_JUMP,
    // Something that this list lacks.
    MANIPLE_MOTION_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleMotion ManipleMotion;
#else
typedef uint32_t ManipleMotion;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a modifier acts: a stat is `(base + adds) x (1 + increases) x multiplies`, unless it is set.
enum ManipleOperation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Added to the base.
    MANIPLE_OPERATION_ADD,
    // A fraction, summed with other increases.
    MANIPLE_OPERATION_INCREASE,
    // Multiplies the whole.
    MANIPLE_OPERATION_MULTIPLY,
    // Replaces the whole.
    MANIPLE_OPERATION_SET,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleOperation ManipleOperation;
#else
typedef uint32_t ManipleOperation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which trait to override.
enum ManipleTraitKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // How it moves.
    MANIPLE_TRAIT_KIND_MOVEMENT,
    // Its armor type.
    MANIPLE_TRAIT_KIND_ARMOR_TYPE,
    // The attack type of its weapons.
    MANIPLE_TRAIT_KIND_ATTACK_TYPE,
    // The damage type of its weapons.
    MANIPLE_TRAIT_KIND_DAMAGE_TYPE,
    // Whether it can move, attack or cast at all.
    MANIPLE_TRAIT_KIND_CAN_ACT,
    // Whether it can move.
    MANIPLE_TRAIT_KIND_CAN_MOVE,
    // Whether it can use weapons.
    MANIPLE_TRAIT_KIND_CAN_ATTACK,
    // Whether it can cast and emit auras.
    MANIPLE_TRAIT_KIND_CAN_CAST,
    // Whether it takes no damage and cannot be targeted.
    MANIPLE_TRAIT_KIND_INVULNERABLE,
    // Whether enemies need detection to pick it.
    MANIPLE_TRAIT_KIND_STEALTH,
    // Whether it can pick targets that have stealth.
    MANIPLE_TRAIT_KIND_DETECTION,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleTraitKind ManipleTraitKind;
#else
typedef uint32_t ManipleTraitKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a unit moves.
enum ManipleMovement
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // On the ground layer.
    MANIPLE_MOVEMENT_WALK,
    // On the air layer.
    MANIPLE_MOVEMENT_FLY,
    // On the water layer.
    MANIPLE_MOVEMENT_SWIM,
    // On the ground layer; the host may let it cross water.
    MANIPLE_MOVEMENT_HOVER,
    // In a way that this list lacks, which cannot be given.
    MANIPLE_MOVEMENT_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleMovement ManipleMovement;
#else
typedef uint32_t ManipleMovement;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What sort of thing an immunity is to.
enum ManipleImmunityKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A damage type.
    MANIPLE_IMMUNITY_KIND_DAMAGE_TYPE,
    // Every buff of a category of crowd control.
    MANIPLE_IMMUNITY_KIND_CONTROL,
    // One buff.
    MANIPLE_IMMUNITY_KIND_BUFF,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleImmunityKind ManipleImmunityKind;
#else
typedef uint32_t ManipleImmunityKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A category of crowd control.
enum ManipleControl
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Cannot move, attack or cast.
    MANIPLE_CONTROL_STUN,
    // Cannot move.
    MANIPLE_CONTROL_ROOT,
    // Cannot cast.
    MANIPLE_CONTROL_SILENCE,
    // Cannot use weapons.
    MANIPLE_CONTROL_DISARM,
    // Runs away from the cause.
    MANIPLE_CONTROL_FEAR,
    // Fights for the applier's faction.
    MANIPLE_CONTROL_CHARM,
    // As stun, until it takes damage.
    MANIPLE_CONTROL_SLEEP,
    // As stun; the host changes its looks.
    MANIPLE_CONTROL_POLYMORPH,
    // Slowed by the buff's modifiers.
    MANIPLE_CONTROL_SLOW,
    // Is thrown away from the cause.
    MANIPLE_CONTROL_KNOCKBACK,
    // As stun; the host lifts it.
    MANIPLE_CONTROL_KNOCKUP,
    // Must attack the applier.
    MANIPLE_CONTROL_TAUNT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleControl ManipleControl;
#else
typedef uint32_t ManipleControl;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a unit can be told to do.
enum ManipleOrderKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Stand, and fight whatever comes within aggro range.
    MANIPLE_ORDER_KIND_STOP,
    // Walk to the point, ignoring enemies.
    MANIPLE_ORDER_KIND_MOVE,
    // Walk to the point, fighting the enemies that it notices on the way.
    MANIPLE_ORDER_KIND_ATTACK_MOVE,
    // Seek out enemies anywhere.
    MANIPLE_ORDER_KIND_HUNT,
    // Stand fast: never chase, never be pushed, and fire at what is in range.
    MANIPLE_ORDER_KIND_HOLD,
    // Attack the unit until it is dead or out of sight.
    MANIPLE_ORDER_KIND_ATTACK,
    // Walk into range of the point, and keep firing at the ground there.
    MANIPLE_ORDER_KIND_ATTACK_GROUND,
    // Attack-move back and forth between where it stands and the point.
    MANIPLE_ORDER_KIND_PATROL,
    // Something that this list lacks, which cannot be given.
    MANIPLE_ORDER_KIND_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleOrderKind ManipleOrderKind;
#else
typedef uint32_t ManipleOrderKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How two factions stand toward each other.
enum ManipleRelation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // They attack each other on sight.
    MANIPLE_RELATION_HOSTILE,
    // They leave each other alone.
    MANIPLE_RELATION_NEUTRAL,
    // They share auras and other help, as a faction does with itself.
    MANIPLE_RELATION_ALLIED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleRelation ManipleRelation;
#else
typedef uint32_t ManipleRelation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What to do with a pool and an amount.
enum ManiplePoolChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Take the amount if every unit can pay, and otherwise refuse.
    MANIPLE_POOL_CHANGE_SPEND,
    // Add it, up to the maximum.
    MANIPLE_POOL_CHANGE_RESTORE,
    // Take it, down to the minimum.
    MANIPLE_POOL_CHANGE_DRAIN,
    // Put the pool there, whatever its multiplier, switches and waits.
    MANIPLE_POOL_CHANGE_SET,
    // Ignore it, and return the pool to its `reset_to` value and its switches to their defaults.
    MANIPLE_POOL_CHANGE_RESET,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManiplePoolChange ManiplePoolChange;
#else
typedef uint32_t ManiplePoolChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something about a pool that the host can turn on and off.
enum ManiplePoolSwitch
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // While off, the pool is frozen.
    MANIPLE_POOL_SWITCH_ENABLED,
    // While on, the pool is frozen.
    MANIPLE_POOL_SWITCH_IMMUNE,
    // While off, it does not regenerate.
    MANIPLE_POOL_SWITCH_REGENERATING,
    // While on, it loses its `degen` in place of regenerating.
    MANIPLE_POOL_SWITCH_DEGENERATING,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManiplePoolSwitch ManiplePoolSwitch;
#else
typedef uint32_t ManiplePoolSwitch;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of an area.
enum ManipleShape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // All within `reach` of the origin.
    MANIPLE_SHAPE_CIRCLE,
    // All between `inner` and `reach` of the origin.
    MANIPLE_SHAPE_RING,
    // The part of a circle within a full angle of `degrees` around `direction`.
    MANIPLE_SHAPE_CONE,
    // A rectangle that runs `reach` along `direction`, `width` across.
    MANIPLE_SHAPE_LINE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleShape ManipleShape;
#else
typedef uint32_t ManipleShape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whose units a query finds.
enum ManipleSides
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Everyone's.
    MANIPLE_SIDES_ALL,
    // Those of the faction's enemies.
    MANIPLE_SIDES_HOSTILE_TO,
    // Those of the faction and its allies.
    MANIPLE_SIDES_ALLIED_WITH,
    // Those of the faction.
    MANIPLE_SIDES_OF,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleSides ManipleSides;
#else
typedef uint32_t ManipleSides;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The layers that a query looks on.
enum ManipleLayers
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // All three.
    MANIPLE_LAYERS_ALL,
    // That of walking and hovering units.
    MANIPLE_LAYERS_GROUND,
    // That of flying units.
    MANIPLE_LAYERS_AIR,
    // That of swimming units.
    MANIPLE_LAYERS_WATER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleLayers ManipleLayers;
#else
typedef uint32_t ManipleLayers;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A sort of definition.
enum ManipleSort
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Kinds of unit.
    MANIPLE_SORT_KIND,
    // Factions.
    MANIPLE_SORT_FACTION,
    // Buffs.
    MANIPLE_SORT_BUFF,
    // Items.
    MANIPLE_SORT_ITEM,
    // Upgrades.
    MANIPLE_SORT_UPGRADE,
    // Named effects.
    MANIPLE_SORT_EFFECT,
    // Stats and attributes.
    MANIPLE_SORT_STAT,
    // Pools.
    MANIPLE_SORT_POOL,
    // Tags.
    MANIPLE_SORT_TAG,
    // Damage types.
    MANIPLE_SORT_DAMAGE_TYPE,
    // Attack types.
    MANIPLE_SORT_ATTACK_TYPE,
    // Armor types.
    MANIPLE_SORT_ARMOR_TYPE,
    // Abilities.
    MANIPLE_SORT_ABILITY,
    // Effects that the host carries out.
    MANIPLE_SORT_CUSTOM_EFFECT,
    // Resources.
    MANIPLE_SORT_RESOURCE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleSort ManipleSort;
#else
typedef uint32_t ManipleSort;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether and how a scenario has ended.
enum ManipleEnding
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It goes on.
    MANIPLE_ENDING_UNDECIDED,
    // No enemies of the winner remain.
    MANIPLE_ENDING_VICTORY,
    // Nobody remains.
    MANIPLE_ENDING_DRAW,
    // For a minute nobody was hurt or closed on an enemy.
    MANIPLE_ENDING_STALEMATE,
    // Its `time_limit` ran out.
    MANIPLE_ENDING_TIME_UP,
    // In a way that this list lacks.
    MANIPLE_ENDING_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleEnding ManipleEnding;
#else
typedef uint32_t ManipleEnding;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a modifier comes from.
enum ManipleOrigin
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The unit's kind.
    MANIPLE_ORIGIN_INNATE,
    // Growth with its level.
    MANIPLE_ORIGIN_LEVEL,
    // An item.
    MANIPLE_ORIGIN_ITEM,
    // A source that the host set.
    MANIPLE_ORIGIN_HOST,
    // An upgrade of its faction.
    MANIPLE_ORIGIN_UPGRADE,
    // A buff.
    MANIPLE_ORIGIN_BUFF,
    // The points of an attribute.
    MANIPLE_ORIGIN_ATTRIBUTE,
    // Its parent, which acts on the result of all the others.
    MANIPLE_ORIGIN_PARENT,
    // Something that this list lacks.
    MANIPLE_ORIGIN_OTHER = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleOrigin ManipleOrigin;
#else
typedef uint32_t ManipleOrigin;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of event, as bits. A kind that is not subscribed costs nothing.
enum ManipleEventKinds
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No kind.
    MANIPLE_EVENT_KINDS_NONE = 0,
    // Hits, including those that were evaded.
    MANIPLE_EVENT_KINDS_HITS = 1,
    // Deaths.
    MANIPLE_EVENT_KINDS_DEATHS = 2,
    // Heals and lifesteal.
    MANIPLE_EVENT_KINDS_HEALS = 4,
    // Buffs added, refreshed and removed.
    MANIPLE_EVENT_KINDS_BUFFS = 8,
    // Pools becoming full or empty, or crossing a threshold.
    MANIPLE_EVENT_KINDS_POOLS = 16,
    // Units entering and leaving.
    MANIPLE_EVENT_KINDS_PRESENCE = 32,
    // Projectiles launched and landed.
    MANIPLE_EVENT_KINDS_SHOTS = 64,
    // Finished move, attack-move and attack orders.
    MANIPLE_EVENT_KINDS_ARRIVALS = 128,
    // Units whose modifiers, traits or tags changed.
    MANIPLE_EVENT_KINDS_STAT_CHANGES = 256,
    // Casts starting, taking effect and ending.
    MANIPLE_EVENT_KINDS_CASTS = 512,
    // Lasting areas starting and ending.
    MANIPLE_EVENT_KINDS_ZONES = 1024,
    // Effects for the host to carry out.
    MANIPLE_EVENT_KINDS_CUSTOM_EFFECTS = 2048,
    // Drops and yields.
    MANIPLE_EVENT_KINDS_LOOT = 4096,
    // Levels gained by experience.
    MANIPLE_EVENT_KINDS_LEVEL_UPS = 8192,
    // Every kind.
    MANIPLE_EVENT_KINDS_ALL = 16383,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ManipleEventKinds ManipleEventKinds;
#else
typedef uint32_t ManipleEventKinds;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One fight, stepped at a fixed rate.
typedef struct ManipleBattle ManipleBattle;

// Makes the updates for one audience. Use it from one thread at a time.
typedef struct ManipleFeed ManipleFeed;

// A validated rule set. Any number of battles and threads can share one.
typedef struct ManipleRules ManipleRules;

// A copy of a battle at one moment, for rollback. Nothing else may use it while it is being filled.
typedef struct ManipleSnapshot ManipleSnapshot;

// Any of `ManipleEventKinds`, joined with `|`.
typedef uint32_t ManipleEventMask;

// The settings of a battle. Only the seed has a bearing on what happens in it.
typedef struct ManipleConfig {
    // Decides every roll.
    uint64_t seed;
    // How many threads work on a tick, the caller's included. With 0 or 1, the battle starts none.
    uint32_t threads;
    // The kinds of event to record.
    ManipleEventMask events;
    // Whether to time each pass.
    bool profile;
} ManipleConfig;

// Running totals since the battle began.
typedef struct ManipleTally {
    // Hits that reached a living unit.
    uint64_t hits;
    // The health that they removed.
    double damage;
    // Deaths.
    uint64_t deaths;
    // New buffs and refreshes.
    uint64_t buff_applications;
    // Abilities cast.
    uint64_t casts;
    // Procs triggered.
    uint64_t procs;
} ManipleTally;

// Borrowed UTF-8 text. No zero byte ends it, so print it with `%.*s`.
typedef struct ManipleText {
    // Its first byte.
    const char *data;
    // Its length in bytes.
    size_t length;
} ManipleText;

// The time that the last step spent in one pass.
typedef struct ManiplePassTime {
    // The pass's name, which is never freed.
    struct ManipleText name;
    // The time, summed over threads.
    double seconds;
} ManiplePassTime;

// Names one unit from its spawn to its despawn, and never another. All zeros is no unit.
typedef struct ManipleUnitId {
    // A small number that no other unit has at the same time, to index the host's own arrays.
    uint32_t index;
    // Tells apart the units that have had this index. Never 0 for a unit.
    uint32_t generation;
} ManipleUnitId;

// An ability.
typedef uint16_t ManipleAbilityId;

// A point or a direction on the field.
typedef struct ManipleVec2 {
    // Along the first axis.
    float x;
    // Along the second axis.
    float y;
} ManipleVec2;

// An aim. Each kind reads only the field that it names.
typedef struct ManipleTarget {
    // What sort of aim it is.
    ManipleTargetKind kind;
    // The point or the direction.
    struct ManipleVec2 point;
    // The unit.
    struct ManipleUnitId unit;
} ManipleTarget;

// A cast to make.
typedef struct ManipleCast {
    // The caster.
    struct ManipleUnitId unit;
    // The ability.
    ManipleAbilityId ability;
    // Its aim.
    struct ManipleTarget target;
} ManipleCast;

// A pool.
typedef uint16_t ManiplePoolId;

// What became of a cast.
typedef struct ManipleCastOutcome {
    // Whether it began.
    ManipleCastVerdict verdict;
    // The seconds until the cooldown is over or a charge returns, if that is what it lacks.
    float ready_in;
    // The pool that it cannot pay from, or else no id.
    ManiplePoolId pool;
} ManipleCastOutcome;

// A timer, for a user interface.
typedef struct ManipleCountdown {
    // The seconds left.
    float remaining;
    // The share that is left: 1 as it starts, 0 when it is over.
    float fraction;
} ManipleCountdown;

// One ability of one unit.
typedef struct ManipleAbilityStatus {
    // The ability.
    ManipleAbilityId ability;
    // Whether it works by charges.
    bool has_charges;
    // The charges that it holds.
    uint32_t charges;
    // Its own cooldown.
    struct ManipleCountdown cooldown;
    // The global cooldown, if this ability waits for that.
    struct ManipleCountdown global_cooldown;
    // The return of the next charge.
    struct ManipleCountdown next_charge;
} ManipleAbilityStatus;

// What a unit is casting.
typedef struct ManipleCastStatus {
    // The ability, or no id if it is not casting.
    ManipleAbilityId ability;
    // Whether the cast time is over and the channel has begun.
    bool channelling;
    // What it is aimed at.
    struct ManipleTarget target;
    // The rest of the cast time or of the channel.
    struct ManipleCountdown time;
} ManipleCastStatus;

// Bytes that the library made. Free them with `maniple_bytes_free`.
typedef struct ManipleBytes {
    // The first.
    uint8_t *data;
    // How many.
    size_t length;
} ManipleBytes;

// A damage type.
typedef uint16_t ManipleDamageTypeId;

// An attack type.
typedef uint16_t ManipleAttackTypeId;

// A hit that the host deals. Past its amount, zeros make it physical melee damage from the environment.
typedef struct ManipleDamage {
    // How much, before mitigation.
    float amount;
    // Its type.
    ManipleDamageTypeId damage_type;
    // Its row of the damage matrix.
    ManipleAttackTypeId attack_type;
    // Who deals it, with its crits, power, penetration and leech, or no unit.
    struct ManipleUnitId attacker;
    // Its channel.
    ManipleChannel channel;
    // What it counts as, if `has_source` is set.
    ManipleDamageSource source;
    // Without this, it counts as an ability if it has an attacker, and otherwise as the environment.
    bool has_source;
    // Whether it skips the armor stage.
    bool ignore_armor;
} ManipleDamage;

// A named effect.
typedef uint16_t ManipleEffectId;

// A buff.
typedef uint16_t ManipleBuffId;

// A buff to apply, and how.
typedef struct ManipleBuffApplication {
    // The buff.
    ManipleBuffId buff;
    // For how long, or 0 for its own duration. Infinity makes it permanent.
    float seconds;
    // Who is credited with its pulses and causes its charm, taunt, fear or knockback, or no unit.
    struct ManipleUnitId applier;
} ManipleBuffApplication;

// A unit, with the host's number for it. All zeros is no unit.
typedef struct ManipleUnitRef {
    // The unit.
    struct ManipleUnitId id;
    // What it was spawned with. 0 for an attacker that was despawned before its hit landed.
    uint64_t user_data;
} ManipleUnitRef;

// A hit that was aimed at a living unit.
typedef struct ManipleHit {
    // The victim.
    struct ManipleUnitRef unit;
    // Who dealt it, or no unit.
    struct ManipleUnitRef attacker;
    // What became of it. The amounts are 0 unless it landed.
    ManipleHitOutcome outcome;
    // The health removed.
    float applied;
    // What shields, buffs and hooks took.
    float absorbed;
    // What went beyond the victim's health.
    float overkill;
    // Where the victim stood.
    struct ManipleVec2 position;
    // Its channel.
    ManipleChannel channel;
    // How it came about.
    ManipleDamageSource source;
    // The type of its first part.
    ManipleDamageTypeId damage_type;
    // The ability that caused it, or no id.
    ManipleAbilityId ability;
    // Whether it was critical.
    bool crit;
} ManipleHit;

// A kind of unit.
typedef uint16_t ManipleKindId;

// A faction.
typedef uint16_t ManipleFactionId;

// The end of a life.
typedef struct ManipleDeath {
    // Who died.
    struct ManipleUnitRef unit;
    // Who took its last health, or no unit.
    struct ManipleUnitRef killer;
    // Where it fell.
    struct ManipleVec2 position;
    // Its kind.
    ManipleKindId kind;
    // The faction that it fought for.
    ManipleFactionId faction;
} ManipleDeath;

// Health restored by a heal or by lifesteal.
typedef struct ManipleHeal {
    // Who was healed.
    struct ManipleUnitRef unit;
    // Who healed it, or no unit.
    struct ManipleUnitRef healer;
    // The health that it really gained.
    float amount;
    // Whether it was critical.
    bool crit;
    // Whether it was a buff's pulse.
    bool pulse;
} ManipleHeal;

// A change to a unit's buffs.
typedef struct ManipleBuffEvent {
    // The carrier.
    struct ManipleUnitRef unit;
    // What happened.
    ManipleBuffChange change;
    // The buff.
    ManipleBuffId buff;
    // The instance's stacks, after an application or before a removal.
    uint16_t stacks;
} ManipleBuffEvent;

// A pool reaching one of its marks.
typedef struct ManiplePoolEvent {
    // Whose pool.
    struct ManipleUnitRef unit;
    // The mark.
    ManiplePoolMark mark;
    // The pool.
    ManiplePoolId pool;
} ManiplePoolEvent;

// A unit entering or leaving the battle.
typedef struct ManiplePresence {
    // The unit.
    struct ManipleUnitRef unit;
    // What happened.
    ManiplePresenceChange change;
    // Where.
    struct ManipleVec2 position;
} ManiplePresence;

// The start or the end of a projectile's flight.
typedef struct ManipleShotEvent {
    // Who fired it.
    struct ManipleUnitRef unit;
    // The same at both ends.
    uint64_t shot;
    // What happened.
    ManipleShotChange change;
    // Where it starts or ends.
    struct ManipleVec2 position;
} ManipleShotEvent;

// A step in a cast.
typedef struct ManipleCastEvent {
    // The caster.
    struct ManipleUnitRef unit;
    // What happened.
    ManipleCastChange change;
    // What it is aimed at.
    struct ManipleTarget target;
    // The ability.
    ManipleAbilityId ability;
} ManipleCastEvent;

// The start or the end of a lasting area.
typedef struct ManipleZoneEvent {
    // Who laid it, or no unit.
    struct ManipleUnitRef unit;
    // The same at both ends.
    uint64_t zone;
    // Its aim point.
    struct ManipleVec2 position;
    // Whether this is the end.
    bool ended;
} ManipleZoneEvent;

// An effect that the host carries out.
typedef uint16_t ManipleCustomEffectId;

// An effect for the host to carry out.
typedef struct ManipleCustomEffect {
    // Who caused it, or no unit.
    struct ManipleUnitRef unit;
    // Whom it is aimed at, or no unit.
    struct ManipleUnitRef target;
    // Where it is aimed.
    struct ManipleVec2 position;
    // Falloff and stacks, as a factor.
    float strength;
    // Which effect.
    ManipleCustomEffectId effect;
} ManipleCustomEffect;

// An item.
typedef uint16_t ManipleItemId;

// Something that units drop or yield.
typedef uint16_t ManipleResourceId;

// Something that a dying unit dropped, or that a resource node gave for a hit.
typedef struct ManipleLoot {
    // The dead unit or the node.
    struct ManipleUnitRef unit;
    // Its killer or gatherer, or no unit.
    struct ManipleUnitRef receiver;
    // The item, or no id.
    ManipleItemId item;
    // The resource, or no id.
    ManipleResourceId resource;
    // How much.
    float amount;
    // Where.
    struct ManipleVec2 position;
} ManipleLoot;

// Levels gained by experience.
typedef struct ManipleLevelUp {
    // The unit.
    struct ManipleUnitRef unit;
    // Its level before.
    uint32_t from;
    // Its level now.
    uint32_t to;
} ManipleLevelUp;

// The events of the last step, and of the commands before it. The arrays last until this is next asked for.
//
// Each is ordered by pass and then by unit id, on every machine alike.
typedef struct ManipleEvents {
    // Hits.
    const struct ManipleHit *hits;
    // How many.
    size_t hit_count;
    // Deaths.
    const struct ManipleDeath *deaths;
    // How many.
    size_t death_count;
    // Heals.
    const struct ManipleHeal *heals;
    // How many.
    size_t heal_count;
    // Changes to buffs.
    const struct ManipleBuffEvent *buffs;
    // How many.
    size_t buff_count;
    // Pools that reached a mark.
    const struct ManiplePoolEvent *pools;
    // How many.
    size_t pool_count;
    // Units that entered or left.
    const struct ManiplePresence *presence;
    // How many.
    size_t presence_count;
    // Launches and landings.
    const struct ManipleShotEvent *shots;
    // How many.
    size_t shot_count;
    // Units that finished an order.
    const struct ManipleUnitRef *arrivals;
    // How many.
    size_t arrival_count;
    // Units whose modifiers, traits or tags changed.
    const struct ManipleUnitRef *stat_changes;
    // How many.
    size_t stat_change_count;
    // Steps of casts.
    const struct ManipleCastEvent *casts;
    // How many.
    size_t cast_count;
    // Starts and ends of lasting areas.
    const struct ManipleZoneEvent *zones;
    // How many.
    size_t zone_count;
    // Effects for the host to carry out.
    const struct ManipleCustomEffect *custom_effects;
    // How many.
    size_t custom_effect_count;
    // Drops and yields.
    const struct ManipleLoot *loot;
    // How many.
    size_t loot_count;
    // Levels gained.
    const struct ManipleLevelUp *level_ups;
    // How many.
    size_t level_up_count;
} ManipleEvents;

// A hit that has not landed yet. A hook may change the fields from `scale` on.
//
// A number below 0, NaN, or an id that the rules lack is taken as no change.
typedef struct ManiplePendingHit {
    // Who takes it.
    struct ManipleUnitId victim;
    // Who deals it, or no unit. A shot's owner may have been despawned since.
    struct ManipleUnitId attacker;
    // The roll of its first part after falloff and earlier hooks, before crits, power and mitigation.
    float amount;
    // Its channel.
    ManipleChannel channel;
    // How it came about.
    ManipleDamageSource source;
    // Multiplies every part, before mitigation. It starts at 1.
    float scale;
    // Multiplies what is left after mitigation. It starts at 1.
    float scale_mitigated;
    // Takes up to this much out of the hit, ahead of buffs and shields. It starts at 0.
    float absorb;
    // The type of its first part.
    ManipleDamageTypeId damage_type;
    // Its row of the damage matrix.
    ManipleAttackTypeId attack_type;
    // Set this to skip the armor stage.
    bool ignore_armor;
    // Set this to drop the hit. No later hook can take that back.
    bool cancelled;
} ManiplePendingHit;

// May change hits before they land.
typedef void (*ManipleBeforeHits)(void *context, struct ManiplePendingHit *hits, size_t count);

// Sees what became of hits.
typedef void (*ManipleAfterHits)(void *context, const struct ManipleHit *hits, size_t count);

// Sees each wave of hits as a batch, on one thread, in the same order on every machine.
//
// The functions run in the order below, and any may be null. They may read the battle through the `maniple_unit_`
// calls, and must return: no exception or `longjmp` may leave them.
typedef struct ManipleDamageHook {
    // Passed to each function.
    void *context;
    // The hits that have an attacker, grouped by attacker.
    ManipleBeforeHits before_dealing;
    // All hits, grouped by victim in the order that they land.
    ManipleBeforeHits before_taking;
    // The hits whose victims were still alive.
    ManipleAfterHits after_taking;
    // Those of them that have an attacker, grouped by attacker.
    ManipleAfterHits after_dealing;
} ManipleDamageHook;

// A weapon that is about to wind up or fire.
typedef struct ManipleLineOfFire {
    // Who fires.
    struct ManipleUnitId shooter;
    // At whom, or no unit if it is at the ground.
    struct ManipleUnitId target;
    // The shooter's centre.
    struct ManipleVec2 from;
    // The target's centre, or the point on the ground.
    struct ManipleVec2 to;
    // The weapon's place among the shooter's, from 0.
    uint32_t weapon;
    // Set this to hold the weapon's fire for this tick. It stays ready, and asks again on the next.
    bool vetoed;
} ManipleLineOfFire;

// May veto lines of fire.
typedef void (*ManipleCheckLines)(void *context, struct ManipleLineOfFire *lines, size_t count);

// Sees, once a tick and as one batch, every weapon that is about to wind up or fire. It is bound as a damage hook is.
typedef struct ManipleFireHook {
    // Passed to the function.
    void *context;
    // The function.
    ManipleCheckLines check;
} ManipleFireHook;

// What one host-moved unit wants, as of the last tick. Fields that its motion does not name are 0.
typedef struct ManipleIntent {
    // The unit.
    struct ManipleUnitRef unit;
    // Its place in the columns.
    uint32_t row;
    // What it wants.
    ManipleMotion motion;
    // The enemy that it approaches, or no unit for the goal of an order.
    struct ManipleUnitId target;
    // A point on the field.
    struct ManipleVec2 position;
    // A direction, or a step.
    struct ManipleVec2 direction;
    // Where to stop, between centres: 2% inside its reach, or 0 for the goal of a move.
    float range;
    // A distance a second.
    float speed;
} ManipleIntent;

// A unit, and a point or a direction for it.
typedef struct ManiplePlacement {
    // The unit.
    struct ManipleUnitId unit;
    // The point or the direction.
    struct ManipleVec2 to;
} ManiplePlacement;

// A grid of square cells, each seen or not. All outside it is unseen.
typedef struct ManipleSightMask {
    // Its lowest x and y.
    struct ManipleVec2 corner;
    // The side of a cell.
    float cell_size;
    // The cells in a row, which runs along x.
    size_t columns;
    // Row after row, a byte for each cell, which is 0 if it is unseen.
    const uint8_t *seen;
    // How many cells there are in all.
    size_t count;
} ManipleSightMask;

// A stat or an attribute.
typedef uint16_t ManipleStatId;

// One change to one stat or attribute.
typedef struct ManipleModifier {
    // The stat.
    ManipleStatId stat;
    // How it acts.
    ManipleOperation operation;
    // Its size.
    float value;
    // Among those that set a stat, the highest wins.
    int32_t priority;
} ManipleModifier;

// An armor type.
typedef uint16_t ManipleArmorTypeId;

// An override of one trait. The first four kinds read the field of their name, and the rest read `on`.
typedef struct ManipleTrait {
    // Which trait.
    ManipleTraitKind kind;
    // The highest wins. Items default to 100, and buffs to 200.
    int32_t priority;
    // The way to move.
    ManipleMovement movement;
    // The armor type.
    ManipleArmorTypeId armor_type;
    // The attack type.
    ManipleAttackTypeId attack_type;
    // The damage type.
    ManipleDamageTypeId damage_type;
    // The answer.
    bool on;
} ManipleTrait;

// Something that a unit can be immune to. Each kind reads the field of its name.
typedef struct ManipleImmunity {
    // What sort of thing.
    ManipleImmunityKind kind;
    // The category.
    ManipleControl control;
    // The damage type.
    ManipleDamageTypeId damage_type;
    // The buff.
    ManipleBuffId buff;
} ManipleImmunity;

// A set of tags. Tag `n` is bit `n` of `low`, or from 64 on bit `n - 64` of `high`.
typedef struct ManipleTagSet {
    // Tags 0 to 63.
    uint64_t low;
    // Tags 64 to 127.
    uint64_t high;
} ManipleTagSet;

// Changes to a unit that come and go together.
typedef struct ManipleSource {
    // Changes to stats.
    const struct ManipleModifier *modifiers;
    // How many.
    size_t modifier_count;
    // Overrides of traits.
    const struct ManipleTrait *traits;
    // How many.
    size_t trait_count;
    // Immunities.
    const struct ManipleImmunity *immunities;
    // How many.
    size_t immunity_count;
    // Tags.
    struct ManipleTagSet tags;
} ManipleSource;

// A tag.
typedef uint16_t ManipleTagId;

// An upgrade.
typedef uint16_t ManipleUpgradeId;

// An order. Each kind reads only the field that it names.
typedef struct ManipleOrder {
    // What to do.
    ManipleOrderKind kind;
    // The point.
    struct ManipleVec2 point;
    // The unit.
    struct ManipleUnitId unit;
} ManipleOrder;

// An order for one unit.
typedef struct ManipleUnitOrder {
    // Who gets it.
    struct ManipleUnitId unit;
    // The order.
    struct ManipleOrder order;
} ManipleUnitOrder;

// One pool of one unit. All zeros if the unit lacks it.
typedef struct ManiplePoolStatus {
    // Its value.
    double value;
    // Its minimum.
    double min;
    // Its maximum, with modifiers.
    double max;
    // What it gains a second just now.
    float rate;
    // Whether the unit has this pool.
    bool exists;
    // False once disabled, by the host or by running empty.
    bool enabled;
    // Whether it ignores changes just now.
    bool immune;
} ManiplePoolStatus;

// A part of the field. Each shape reads only the fields that it names.
typedef struct ManipleArea {
    // Its shape.
    ManipleShape shape;
    // Its centre, apex or start.
    struct ManipleVec2 origin;
    // Its radius or length.
    float reach;
    // The inner radius of a ring.
    float inner;
    // Which way a cone or a line points.
    struct ManipleVec2 direction;
    // The full angle of a cone.
    float degrees;
    // The width of a line.
    float width;
} ManipleArea;

// Which living units a query finds. All zeros finds everyone.
typedef struct ManipleSelection {
    // Unless this is empty, only units with one of these tags.
    struct ManipleTagSet with_tags;
    // Only units with none of these tags.
    struct ManipleTagSet without_tags;
    // Whose units.
    ManipleSides sides;
    // On which layers.
    ManipleLayers layers;
    // One unit to leave out, or no unit.
    struct ManipleUnitId except;
    // The faction that `sides` refers to.
    ManipleFactionId faction;
    // The faction that `only_seen` refers to.
    ManipleFactionId seen_by;
    // Only units that `seen_by` or an ally can see.
    bool only_seen;
} ManipleSelection;

// The result of a search for the nearest unit.
typedef struct ManipleNearest {
    // The unit, or no unit.
    struct ManipleUnitId unit;
    // The distance to its edge. Infinite if there is no unit.
    float distance;
} ManipleNearest;

// What a replay holds.
typedef struct ManipleReplayInfo {
    // The battle's tick when the recording began.
    uint32_t first_tick;
    // Its tick when the recording ended.
    uint32_t last_tick;
    // Whether this release plays it bit for bit. If not, it drifts, and is put right at each keyframe.
    bool exact;
} ManipleReplayInfo;

// What a user interface shows of a definition. The texts last as long as the handle of the rules.
typedef struct ManipleInfo {
    // The key that files know it by.
    struct ManipleText name;
    // The name to show.
    struct ManipleText display_name;
    // Text for a tooltip.
    struct ManipleText description;
} ManipleInfo;

// How a scenario stands.
typedef struct ManipleOutcome {
    // Whether and how it has ended.
    ManipleEnding ending;
    // The winner of a victory, or else no id.
    ManipleFactionId winner;
} ManipleOutcome;

// A unit to add. Past its kind and faction, zeros stand it idle at the origin, facing along x.
typedef struct ManipleSpawn {
    // Its kind.
    ManipleKindId kind;
    // Its faction.
    ManipleFactionId faction;
    // Its level, or 0 for its kind's.
    uint32_t level;
    // A number of the host's, such as its own entity, that views and events give back.
    uint64_t user_data;
    // Where it stands, and where it will respawn.
    struct ManipleVec2 position;
    // Which way it looks. The length does not matter.
    struct ManipleVec2 facing;
    // Its first order.
    struct ManipleOrder order;
} ManipleSpawn;

// One modifier of a stat, for a tooltip.
typedef struct ManipleContribution {
    // The modifier, with stacks, levels and points counted in.
    struct ManipleModifier modifier;
    // Where it comes from.
    ManipleOrigin origin;
    // The id of the item, upgrade, buff or attribute, or else no id.
    uint16_t origin_id;
    // False if a stronger buff in its group, or a `set`, takes its place.
    bool acts;
} ManipleContribution;

// One unit as it stands. To read many, the columns are far quicker.
typedef struct ManipleUnitState {
    // The number that it was spawned with.
    uint64_t user_data;
    // Its health, or 0 without a health pool.
    double health;
    // Its experience toward the next level.
    double experience;
    // What the next level takes. 0 without a curve, or at its top.
    double experience_needed;
    // Its place in the columns.
    uint32_t row;
    // Its level, from 1.
    uint32_t level;
    // Its maximum health.
    float max_health;
    // The radius of its disc.
    float radius;
    // Its centre.
    struct ManipleVec2 position;
    // Which way it looks, with length 1.
    struct ManipleVec2 facing;
    // Where it respawns, roams and is leashed to.
    struct ManipleVec2 home;
    // The enemy that it is fighting, or no unit.
    struct ManipleUnitId target;
    // The unit that its links follow, or no unit.
    struct ManipleUnitId parent;
    // Who summoned it, or no unit. The id may have gone stale.
    struct ManipleUnitId owner;
    // The order that it is carrying out.
    struct ManipleOrder order;
    // How it moves.
    ManipleMovement movement;
    // Who moves it.
    ManipleMover mover;
    // Its kind.
    ManipleKindId kind;
    // The faction that it fights for, which a charm changes.
    ManipleFactionId faction;
    // The faction that it belongs to.
    ManipleFactionId own_faction;
    // Its column of the damage matrix.
    ManipleArmorTypeId armor_type;
    // Whether it lives.
    bool alive;
    // False while it is withdrawn.
    bool on_field;
    // Whether it has lately dealt or taken a hit.
    bool in_combat;
    // Whether its leash is pulling it home.
    bool returning;
    // Whether it can move by itself.
    bool can_move;
    // Whether it may use weapons.
    bool can_attack;
    // Whether it may cast and emit auras.
    bool can_cast;
    // Whether it takes no damage and cannot be targeted.
    bool invulnerable;
    // Whether enemies need detection to pick it.
    bool stealth;
    // Whether it can pick units that have stealth.
    bool detection;
} ManipleUnitState;

// One instance of a buff on a unit.
typedef struct ManipleBuffStatus {
    // The buff.
    ManipleBuffId buff;
    // Its stacks, from 1.
    uint16_t stacks;
    // The seconds left. Infinite if it is permanent.
    float remaining;
    // The damage that it can still absorb.
    float absorb_left;
    // Who applied it last, or no unit. The id may have gone stale.
    struct ManipleUnitId applier;
    // Whether an aura keeps it up.
    bool from_aura;
    // Whether it is a debuff.
    bool harmful;
} ManipleBuffStatus;

// One entry of a threat table.
typedef struct ManipleThreat {
    // Who has drawn it.
    struct ManipleUnitId rival;
    // How much.
    float amount;
} ManipleThreat;

// The battle's own arrays, with one item for each unit, corpses included, all in the same order.
//
// They last until the battle is next stepped, commanded, loaded or rolled back, which may also change their order.
typedef struct ManipleColumns {
    // How many items each has.
    size_t count;
    // Ids.
    const struct ManipleUnitId *ids;
    // The numbers that they were spawned with.
    const uint64_t *user_data;
    // Kinds.
    const ManipleKindId *kinds;
    // The ids of the factions that they fight for, a byte each.
    const uint8_t *factions;
    // Whether each lives.
    const bool *alive;
    // Whether each is off the field, and so not to be drawn.
    const bool *withdrawn;
    // The x of each centre.
    const float *x;
    // The y of each centre.
    const float *y;
    // The x of each unit's move in the last tick. Draw it at `x - step_x * (1 - blend)`.
    // For a unit that the host moves, this is the straight step that it asks for.
    const float *step_x;
    // The y of each step.
    const float *step_y;
    // The x of each facing, which has length 1.
    const float *facing_x;
    // The y of each facing.
    const float *facing_y;
    // Radii.
    const float *radii;
    // Health.
    const double *health;
    // Maximum health.
    const float *max_health;
    // Each unit's target, or no unit.
    const struct ManipleUnitId *targets;
} ManipleColumns;

// A shot in flight.
typedef struct ManipleProjectile {
    // The same throughout its flight, and in its events.
    uint64_t id;
    // Who fired it. The id may have gone stale.
    struct ManipleUnitId owner;
    // The kind of its owner.
    ManipleKindId kind;
    // The faction that it was fired for.
    ManipleFactionId faction;
    // The ability that launched it, or no id.
    ManipleAbilityId ability;
    // Where it was launched.
    struct ManipleVec2 origin;
    // Where it is.
    struct ManipleVec2 position;
    // Its move in the last tick. Draw it at `position - step * (1 - blend)`.
    struct ManipleVec2 step;
    // Where it is heading.
    struct ManipleVec2 aim;
    // How far above the ground to draw it.
    float height;
} ManipleProjectile;

// A lasting area on the ground.
typedef struct ManipleZone {
    // The same throughout, and in its events.
    uint64_t id;
    // Who laid it, or no unit. The id may have gone stale.
    struct ManipleUnitId owner;
    // The ability that laid it, or no id.
    ManipleAbilityId ability;
    // Its aim point.
    struct ManipleVec2 position;
    // The seconds left.
    float remaining;
} ManipleZone;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an empty battle.
ManipleStatus maniple_battle_new(const struct ManipleRules *rules,
                                 const struct ManipleConfig *config,
                                 struct ManipleBattle **battle);

// Frees a battle, if it is not null, and lets its threads end. A hook cannot free its own battle.
ManipleStatus maniple_battle_free(struct ManipleBattle *battle);

// Runs one tick. For a workload, it first makes that workload's own calls.
ManipleStatus maniple_battle_step(struct ManipleBattle *battle);

// Lets time pass, and runs the ticks that fall due. Pass 0 to pause, and less than a frame took for slow motion.
//
// The events are then those of all these ticks. Unless `blend` is null, it gets the share of the next tick that has
// passed, from 0 up to 1. A workload's own calls are not made. A host that moves units must act before every tick, so
// it uses `maniple_battle_ticks_due` instead.
ManipleStatus maniple_battle_advance(struct ManipleBattle *battle, float seconds, float *blend);

// Lets time pass as `maniple_battle_advance` does, but only counts the ticks that fall due.
//
// For each of them, move your units, step, and read the events. `blend` may be null.
ManipleStatus maniple_battle_ticks_due(struct ManipleBattle *battle, float seconds, uint32_t *ticks, float *blend);

// Makes a new handle to the battle's rules, for the caller to free.
ManipleStatus maniple_battle_rules(const struct ManipleBattle *battle, struct ManipleRules **rules);

// Gives how many ticks have run.
ManipleStatus maniple_battle_tick(const struct ManipleBattle *battle, uint32_t *tick);

// Hashes the state. The same rules, seed and commands give the same hash on every machine.
ManipleStatus maniple_battle_checksum(const struct ManipleBattle *battle, uint64_t *checksum);

// Gives the counts of hits, damage and deaths.
ManipleStatus maniple_battle_tally(const struct ManipleBattle *battle, struct ManipleTally *tally);

// Lists the time that each pass took in the last step. All are 0 unless the config had `profile` on.
ManipleStatus maniple_battle_profile(const struct ManipleBattle *battle,
                                     struct ManiplePassTime *buffer,
                                     size_t capacity,
                                     size_t *count);

// Has units cast now or, if they are occupied, as soon as they are free. They do not walk into range.
//
// A refused cast is no error. Unless `outcomes` is null, it gets what became of each of the `count` casts.
ManipleStatus maniple_battle_cast(struct ManipleBattle *battle,
                                  const struct ManipleCast *casts,
                                  size_t count,
                                  struct ManipleCastOutcome *outcomes);

// Ends the units' casts, and forgets their queued ones. A cast that has not taken effect is refunded.
ManipleStatus maniple_battle_interrupt(struct ManipleBattle *battle, const struct ManipleUnitId *units, size_t count);

// Lists a unit's abilities in id order, with their cooldowns and charges.
ManipleStatus maniple_unit_abilities(const struct ManipleBattle *battle,
                                     struct ManipleUnitId unit,
                                     struct ManipleAbilityStatus *buffer,
                                     size_t capacity,
                                     size_t *count);

// Gives what a unit is casting.
ManipleStatus maniple_unit_cast(const struct ManipleBattle *battle,
                                struct ManipleUnitId unit,
                                struct ManipleCastStatus *cast);

// From now on, commands are written down and not carried out. Their results are no unit, 0 or a verdict of drafted.
ManipleStatus maniple_battle_begin_draft(struct ManipleBattle *battle);

// Gives the drafted commands as bytes, and goes back to carrying commands out.
ManipleStatus maniple_battle_end_draft(struct ManipleBattle *battle, struct ManipleBytes *commands);

// Carries out the commands of a draft, in order, even while another is being drafted.
//
// One that the battle refuses, as when its unit has since gone, is no error: every peer passes over it alike. Unless
// `refused` is null it gets how many there were, and `maniple_last_error` has the cause of the last.
ManipleStatus maniple_battle_apply(struct ManipleBattle *battle,
                                   const uint8_t *commands,
                                   size_t length,
                                   size_t *refused);

// Deals a hit to each unit through the whole pipeline, with all that follows from it.
ManipleStatus maniple_battle_damage(struct ManipleBattle *battle,
                                    const struct ManipleUnitId *units,
                                    size_t count,
                                    const struct ManipleDamage *damage);

// Heals each living unit. The healer, whose crit chance applies, may be no unit.
ManipleStatus maniple_battle_heal(struct ManipleBattle *battle,
                                  const struct ManipleUnitId *units,
                                  size_t count,
                                  float amount,
                                  struct ManipleUnitId healer);

// Brings corpses back where they lie, with this much health: at least 1, at most their maximum.
ManipleStatus maniple_battle_revive(struct ManipleBattle *battle,
                                    const struct ManipleUnitId *units,
                                    size_t count,
                                    double health);

// Runs one of the rules' named effects on each target. The causer may be no unit.
ManipleStatus maniple_battle_run_effect(struct ManipleBattle *battle,
                                        ManipleEffectId effect,
                                        const struct ManipleTarget *targets,
                                        size_t count,
                                        struct ManipleUnitId causer);

// Applies a buff. Unless `applied` is null, it gets how many of the units the buff took on.
ManipleStatus maniple_battle_apply_buff(struct ManipleBattle *battle,
                                        const struct ManipleUnitId *units,
                                        size_t count,
                                        const struct ManipleBuffApplication *buff,
                                        size_t *applied);

// Removes every instance of a buff. Unless `removed` is null, it gets how many there were.
ManipleStatus maniple_battle_remove_buff(struct ManipleBattle *battle,
                                         const struct ManipleUnitId *units,
                                         size_t count,
                                         ManipleBuffId buff,
                                         size_t *removed);

// Records these kinds of event from now on, in place of those before. No result depends on it.
ManipleStatus maniple_battle_subscribe(struct ManipleBattle *battle, ManipleEventMask kinds);

// Copies out the events of the last step, so ask once a step. Commands leave the copy alone, and columns stay valid.
ManipleStatus maniple_battle_events(struct ManipleBattle *battle, struct ManipleEvents *events);

// Adds a copy of a hook, to run after those that were added before it. For lockstep, every peer needs the same ones.
ManipleStatus maniple_battle_add_hook(struct ManipleBattle *battle, const struct ManipleDamageHook *hook);

// Installs a copy of the hook for lines of fire, in place of any before it.
ManipleStatus maniple_battle_set_fire_hook(struct ManipleBattle *battle, const struct ManipleFireHook *hook);

// Removes every hook, of both sorts.
ManipleStatus maniple_battle_clear_hooks(struct ManipleBattle *battle);

// Says who moves some units.
ManipleStatus maniple_battle_set_mover(struct ManipleBattle *battle,
                                       const struct ManipleUnitId *units,
                                       size_t count,
                                       ManipleMover mover);

// Says who moves every unit, and those that are spawned or summoned later.
ManipleStatus maniple_battle_set_mover_of_all(struct ManipleBattle *battle, ManipleMover mover);

// Lists what each unit that the host moves wants, in row order. One that only stands is left out.
ManipleStatus maniple_battle_intents(const struct ManipleBattle *battle,
                                     struct ManipleIntent *buffer,
                                     size_t capacity,
                                     size_t *count);

// Places the units that the host moves. The arrays have an item for each row of the columns, and those of other
// units are not read. To go by id, teleport.
ManipleStatus maniple_battle_set_positions(struct ManipleBattle *battle, const float *x, const float *y, size_t count);

// Turns the units that the host moves, with an item for each row of the columns. Lengths do not matter.
ManipleStatus maniple_battle_set_facings(struct ManipleBattle *battle, const float *x, const float *y, size_t count);

// Turns each unit to a direction, whoever moves it.
ManipleStatus maniple_battle_face(struct ManipleBattle *battle, const struct ManiplePlacement *facings, size_t count);

// Says what a faction sees from now on, in place of its own and its allies' vision. The rules must have fog.
ManipleStatus maniple_battle_set_sight(struct ManipleBattle *battle,
                                       ManipleFactionId faction,
                                       const struct ManipleSightMask *mask);

// Returns a faction to its own and its allies' vision.
ManipleStatus maniple_battle_clear_sight(struct ManipleBattle *battle, ManipleFactionId faction);

// Puts a source on units under a name, replacing any that they have of that name.
ManipleStatus maniple_battle_set_source(struct ManipleBattle *battle,
                                        const struct ManipleUnitId *units,
                                        size_t count,
                                        const char *name,
                                        const struct ManipleSource *source);

// Takes a named source off the units that have it.
ManipleStatus maniple_battle_remove_source(struct ManipleBattle *battle,
                                           const struct ManipleUnitId *units,
                                           size_t count,
                                           const char *name);

// Equips each unit with an item. Its slots must be free.
ManipleStatus maniple_battle_equip(struct ManipleBattle *battle,
                                   const struct ManipleUnitId *units,
                                   size_t count,
                                   ManipleItemId item);

// Takes one of an item off each unit.
ManipleStatus maniple_battle_unequip(struct ManipleBattle *battle,
                                     const struct ManipleUnitId *units,
                                     size_t count,
                                     ManipleItemId item);

// Gives units a tag, or takes it away.
ManipleStatus maniple_battle_set_tag(struct ManipleBattle *battle,
                                     const struct ManipleUnitId *units,
                                     size_t count,
                                     ManipleTagId tag,
                                     bool tagged);

// Makes units immune, or not. Buffs that they have stay.
ManipleStatus maniple_battle_set_immunity(struct ManipleBattle *battle,
                                          const struct ManipleUnitId *units,
                                          size_t count,
                                          const struct ManipleImmunity *immunity,
                                          bool immune);

// Grants units an ability, or revokes it.
ManipleStatus maniple_battle_set_ability(struct ManipleBattle *battle,
                                         const struct ManipleUnitId *units,
                                         size_t count,
                                         ManipleAbilityId ability,
                                         bool granted);

// Switches on or off the units' auras that grant a buff.
ManipleStatus maniple_battle_switch_aura(struct ManipleBattle *battle,
                                         const struct ManipleUnitId *units,
                                         size_t count,
                                         ManipleBuffId buff,
                                         bool on);

// Sets the units' level, from 1, with no experience toward the next.
ManipleStatus maniple_battle_set_level(struct ManipleBattle *battle,
                                       const struct ManipleUnitId *units,
                                       size_t count,
                                       uint32_t level);

// Gives experience to each unit that has a curve.
ManipleStatus maniple_battle_add_experience(struct ManipleBattle *battle,
                                            const struct ManipleUnitId *units,
                                            size_t count,
                                            double amount);

// Hands units to another faction, whose upgrades they then have.
ManipleStatus maniple_battle_set_faction(struct ManipleBattle *battle,
                                         const struct ManipleUnitId *units,
                                         size_t count,
                                         ManipleFactionId faction);

// Turns units into another kind in place. They keep their ids, orders, buffs, items, level and sources.
ManipleStatus maniple_battle_morph(struct ManipleBattle *battle,
                                   const struct ManipleUnitId *units,
                                   size_t count,
                                   ManipleKindId kind);

// Gives units a parent, whose stats and pools their kind's `links` follow. No unit takes it away.
ManipleStatus maniple_battle_set_parent(struct ManipleBattle *battle,
                                        const struct ManipleUnitId *units,
                                        size_t count,
                                        struct ManipleUnitId parent);

// Sets the level of an upgrade for a whole faction, and for the units that it spawns later. 0 removes it.
ManipleStatus maniple_battle_set_upgrade(struct ManipleBattle *battle,
                                         ManipleFactionId faction,
                                         ManipleUpgradeId upgrade,
                                         uint32_t level);

// Gives the level of a faction's upgrade, or 0 if it does not have it.
ManipleStatus maniple_battle_upgrade_level(const struct ManipleBattle *battle,
                                           ManipleFactionId faction,
                                           ManipleUpgradeId upgrade,
                                           uint32_t *level);

// Replaces the units' orders, and interrupts their casts. A group keeps its shape: its centre goes to the point.
ManipleStatus maniple_battle_order(struct ManipleBattle *battle,
                                   const struct ManipleUnitId *units,
                                   size_t count,
                                   const struct ManipleOrder *order);

// Adds an order for after the moves that the units already have.
ManipleStatus maniple_battle_queue_order(struct ManipleBattle *battle,
                                         const struct ManipleUnitId *units,
                                         size_t count,
                                         const struct ManipleOrder *order);

// Gives each unit an order of its own, to exactly its point.
ManipleStatus maniple_battle_order_each(struct ManipleBattle *battle,
                                        const struct ManipleUnitOrder *orders,
                                        size_t count);

// Adds to a rival's entry in each unit's threat table, or with a negative amount takes from it.
ManipleStatus maniple_battle_add_threat(struct ManipleBattle *battle,
                                        const struct ManipleUnitId *units,
                                        size_t count,
                                        struct ManipleUnitId rival,
                                        float amount);

// Changes how two different factions stand.
ManipleStatus maniple_battle_set_relation(struct ManipleBattle *battle,
                                          ManipleFactionId a,
                                          ManipleFactionId b,
                                          ManipleRelation relation);

// Gives how two factions stand.
ManipleStatus maniple_battle_relation(const struct ManipleBattle *battle,
                                      ManipleFactionId a,
                                      ManipleFactionId b,
                                      ManipleRelation *relation);

// Changes a pool of each unit. Taking the last health kills, and the dead gain none.
ManipleStatus maniple_battle_change_pool(struct ManipleBattle *battle,
                                         const struct ManipleUnitId *units,
                                         size_t count,
                                         ManiplePoolId pool,
                                         ManiplePoolChange how,
                                         double amount);

// Turns something about a pool on or off.
ManipleStatus maniple_battle_switch_pool(struct ManipleBattle *battle,
                                         const struct ManipleUnitId *units,
                                         size_t count,
                                         ManiplePoolId pool,
                                         ManiplePoolSwitch which,
                                         bool on);

// Restarts the units' combat timers, as a hit does.
ManipleStatus maniple_battle_mark_in_combat(struct ManipleBattle *battle,
                                            const struct ManipleUnitId *units,
                                            size_t count);

// Gives one of a unit's pools.
ManipleStatus maniple_unit_pool(const struct ManipleBattle *battle,
                                struct ManipleUnitId unit,
                                ManiplePoolId pool,
                                struct ManiplePoolStatus *status);

// Lists the selected units that an area touches, in id order. Columns stay valid.
ManipleStatus maniple_battle_within(struct ManipleBattle *battle,
                                    const struct ManipleArea *area,
                                    const struct ManipleSelection *selection,
                                    struct ManipleUnitId *buffer,
                                    size_t capacity,
                                    size_t *count);

// Finds the selected unit whose edge is nearest to a point, and no further than `limit`, which may be infinite.
// The lowest id wins a tie. Columns stay valid.
ManipleStatus maniple_battle_nearest(struct ManipleBattle *battle,
                                     struct ManipleVec2 point,
                                     float limit,
                                     const struct ManipleSelection *selection,
                                     struct ManipleNearest *nearest);

// Records every command and tick from now on, with a keyframe every so many ticks. Any recording before is dropped.
ManipleStatus maniple_battle_start_recording(struct ManipleBattle *battle, uint32_t keyframe_every);

// Ends the recording, and gives it as bytes, which hold the rules too.
ManipleStatus maniple_battle_stop_recording(struct ManipleBattle *battle, struct ManipleBytes *replay);

// Makes a battle at the start of a replay. It is read as any other, but takes no commands. The seed is not used.
//
// A replay does not hold damage hooks, so add those that the recorded battle had.
ManipleStatus maniple_battle_from_replay(const uint8_t *replay,
                                         size_t length,
                                         const struct ManipleConfig *config,
                                         struct ManipleBattle **battle);

// Gives the span of a replay.
ManipleStatus maniple_replay_info(struct ManipleBattle *battle, struct ManipleReplayInfo *info);

// Plays the next tick and the commands before it. At the end, `played` is false.
ManipleStatus maniple_replay_step(struct ManipleBattle *battle, bool *played);

// Goes to the end of a tick, earlier or later.
ManipleStatus maniple_replay_seek(struct ManipleBattle *battle, uint32_t tick);

// Makes a feed of what a faction may know of a battle, or with no id, of everything.
ManipleStatus maniple_feed_new(const struct ManipleBattle *battle, ManipleFactionId faction, struct ManipleFeed **feed);

// Frees a feed, if it is not null.
ManipleStatus maniple_feed_free(struct ManipleFeed *feed);

// Keeps the battle's events for the next update. Call it after each step that no update follows.
ManipleStatus maniple_feed_watch(struct ManipleFeed *feed, struct ManipleBattle *battle);

// Gives what has changed since the last update, with the subscribed events. The first update holds everything.
ManipleStatus maniple_feed_update(struct ManipleFeed *feed, struct ManipleBattle *battle, struct ManipleBytes *update);

// Gives the battle as of the last update, whole, for a replica that joins late or has missed one.
ManipleStatus maniple_feed_catch_up(const struct ManipleFeed *feed, struct ManipleBytes *update);

// Makes an empty battle that follows a feed. It is read as any other, but takes no commands.
ManipleStatus maniple_battle_new_replica(const struct ManipleRules *rules, struct ManipleBattle **battle);

// Applies a feed's next update to a replica, or at any time one for catching up.
ManipleStatus maniple_replica_apply(struct ManipleBattle *battle, const uint8_t *update, size_t length);

// Loads the rules of a TOML file from its `length` bytes. An error lists every problem, with its line.
ManipleStatus maniple_rules_from_toml(const char *toml, size_t length, struct ManipleRules **rules);

// Loads the rules of a file on disk, and of the files that it lists under `include`. The path is UTF-8.
ManipleStatus maniple_rules_from_file(const char *path, struct ManipleRules **rules);

// Frees the handle, if it is not null. Battles keep the rules that they run by.
ManipleStatus maniple_rules_free(struct ManipleRules *rules);

// Finds the id of a name. Look ids up once, and keep them.
ManipleStatus maniple_rules_find(const struct ManipleRules *rules, ManipleSort sort, const char *name, uint16_t *id);

// Counts the definitions of a sort. Their ids run from 0. One that a swap of rules removed keeps its id, with no name.
ManipleStatus maniple_rules_count(const struct ManipleRules *rules, ManipleSort sort, size_t *count);

// Gives the names and description of a definition.
ManipleStatus maniple_rules_info(const struct ManipleRules *rules,
                                 ManipleSort sort,
                                 uint16_t id,
                                 struct ManipleInfo *info);

// Gives the ticks in a second.
ManipleStatus maniple_rules_tick_rate(const struct ManipleRules *rules, uint32_t *tick_rate);

// Hashes all that has a bearing on a fight. Lockstep peers must agree on it.
ManipleStatus maniple_rules_fingerprint(const struct ManipleRules *rules, uint64_t *fingerprint);

// A number that rises with each release that changes what happens in a battle. Lockstep peers must agree on it.
uint32_t maniple_simulation_version(void);

// Frees the bytes, unless `data` is null, and then zeroes the struct.
ManipleStatus maniple_bytes_free(struct ManipleBytes *bytes);

// Makes an empty snapshot.
ManipleStatus maniple_snapshot_new(struct ManipleSnapshot **snapshot);

// Frees a snapshot, if it is not null.
ManipleStatus maniple_snapshot_free(struct ManipleSnapshot *snapshot);

// Replaces what a snapshot holds with the battle as it stands, in the memory that the snapshot has.
ManipleStatus maniple_battle_snapshot(const struct ManipleBattle *battle, struct ManipleSnapshot *snapshot);

// Returns to a snapshot, which may be of another battle. Threads, hooks and subscriptions stay as they are.
ManipleStatus maniple_battle_rollback(struct ManipleBattle *battle, const struct ManipleSnapshot *snapshot);

// Gives the battle as bytes that any machine and any later release can load. They do not hold the rules.
ManipleStatus maniple_battle_save(const struct ManipleBattle *battle, struct ManipleBytes *save);

// Replaces the battle with a saved one, under its present rules. Threads, hooks and subscriptions stay.
ManipleStatus maniple_battle_load(struct ManipleBattle *battle, const uint8_t *save, size_t length);

// Goes on under other rules. Each id that you kept still means its name, and is an error if that is gone.
//
// The new handle takes over the battle's ids, so look up new names after this call. If it has given out ids of its
// own already, or a battle was made from it, the battle takes over those instead.
ManipleStatus maniple_battle_swap_rules(struct ManipleBattle *battle, const struct ManipleRules *rules);

// Starts the battle that a TOML file of rules and armies describes. Unless `units` is 0, it scales the armies to
// that many in all.
ManipleStatus maniple_battle_from_scenario(const char *toml,
                                           size_t length,
                                           size_t units,
                                           const struct ManipleConfig *config,
                                           struct ManipleBattle **battle);

// `maniple_battle_from_scenario` for a file on disk, which may list others under `include`. The path is UTF-8.
ManipleStatus maniple_battle_from_scenario_file(const char *path,
                                                size_t units,
                                                const struct ManipleConfig *config,
                                                struct ManipleBattle **battle);

// Starts one of the benchmark workloads, such as `brawl`, with this many units.
ManipleStatus maniple_battle_from_workload(const char *name,
                                           size_t units,
                                           const struct ManipleConfig *config,
                                           struct ManipleBattle **battle);

// Gives how a scenario or a workload stands. Ask after every step, since this is what watches for a stalemate.
ManipleStatus maniple_battle_outcome(struct ManipleBattle *battle, struct ManipleOutcome *outcome);

// Adds units. Unless `ids` is null, it gets their `count` ids in the same order.
ManipleStatus maniple_battle_spawn(struct ManipleBattle *battle,
                                   const struct ManipleSpawn *spawns,
                                   size_t count,
                                   struct ManipleUnitId *ids);

// Removes units, alive or dead. Their shots and the buffs that they gave others carry on.
ManipleStatus maniple_battle_despawn(struct ManipleBattle *battle, const struct ManipleUnitId *units, size_t count);

// Puts each unit at a position.
ManipleStatus maniple_battle_teleport(struct ManipleBattle *battle,
                                      const struct ManiplePlacement *places,
                                      size_t count);

// Sets where each unit respawns, roams and is leashed to.
ManipleStatus maniple_battle_set_home(struct ManipleBattle *battle,
                                      const struct ManiplePlacement *places,
                                      size_t count);

// Takes units off the field, as into a garrison. Their pools, buffs and cooldowns run on.
ManipleStatus maniple_battle_withdraw(struct ManipleBattle *battle, const struct ManipleUnitId *units, size_t count);

// Puts each unit on the field at a position.
ManipleStatus maniple_battle_deploy(struct ManipleBattle *battle, const struct ManiplePlacement *places, size_t count);

// Gives the value of a stat or an attribute.
ManipleStatus maniple_unit_stat(const struct ManipleBattle *battle,
                                struct ManipleUnitId unit,
                                ManipleStatId stat,
                                float *value);

// Gives the base of a stat, and lists every modifier to it.
ManipleStatus maniple_unit_breakdown(const struct ManipleBattle *battle,
                                     struct ManipleUnitId unit,
                                     ManipleStatId stat,
                                     float *base,
                                     struct ManipleContribution *buffer,
                                     size_t capacity,
                                     size_t *count);

// Gives whether a unit has a tag.
ManipleStatus maniple_unit_has_tag(const struct ManipleBattle *battle,
                                   struct ManipleUnitId unit,
                                   ManipleTagId tag,
                                   bool *answer);

// Gives whether a unit is immune to something.
ManipleStatus maniple_unit_is_immune(const struct ManipleBattle *battle,
                                     struct ManipleUnitId unit,
                                     const struct ManipleImmunity *immunity,
                                     bool *answer);

// Gives whether a buff holds a unit under a category of crowd control.
ManipleStatus maniple_unit_is_under(const struct ManipleBattle *battle,
                                    struct ManipleUnitId unit,
                                    ManipleControl control,
                                    bool *answer);

// The UTF-8 message of this thread's last error, valid until its next. Never null.
const char *maniple_last_error(void);

// Gives the state of a unit, alive or dead.
ManipleStatus maniple_unit_state(const struct ManipleBattle *battle,
                                 struct ManipleUnitId unit,
                                 struct ManipleUnitState *state);

// Lists a unit's buffs, in id order.
ManipleStatus maniple_unit_buffs(const struct ManipleBattle *battle,
                                 struct ManipleUnitId unit,
                                 struct ManipleBuffStatus *buffer,
                                 size_t capacity,
                                 size_t *count);

// Lists what a unit has equipped, in id order.
ManipleStatus maniple_unit_items(const struct ManipleBattle *battle,
                                 struct ManipleUnitId unit,
                                 ManipleItemId *buffer,
                                 size_t capacity,
                                 size_t *count);

// Lists the orders that wait, the next first.
ManipleStatus maniple_unit_queued_orders(const struct ManipleBattle *battle,
                                         struct ManipleUnitId unit,
                                         struct ManipleOrder *buffer,
                                         size_t capacity,
                                         size_t *count);

// Lists a unit's threat table, the highest first.
ManipleStatus maniple_unit_threat(const struct ManipleBattle *battle,
                                  struct ManipleUnitId unit,
                                  struct ManipleThreat *buffer,
                                  size_t capacity,
                                  size_t *count);

// Gives every unit's id, position, health and more. Only the kinds and factions are copied.
ManipleStatus maniple_battle_columns(const struct ManipleBattle *battle, struct ManipleColumns *columns);

// Lists the shots in flight, in an order that may differ between machines.
ManipleStatus maniple_battle_projectiles(const struct ManipleBattle *battle,
                                         struct ManipleProjectile *buffer,
                                         size_t capacity,
                                         size_t *count);

// Lists the lasting areas, in an order that may differ between machines.
ManipleStatus maniple_battle_zones(const struct ManipleBattle *battle,
                                   struct ManipleZone *buffer,
                                   size_t capacity,
                                   size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MANIPLE_H */
