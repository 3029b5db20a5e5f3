"""The built-in names of the first release. The lists are frozen: never add to them.

A game cannot take over these type names. Any later built-in name may already be some game's own,
so the game's wins.
"""

from overworld.core.shapes import folded


def _names(text: str) -> frozenset[str]:
    return frozenset(map(folded, text.split()))


BEHAVIORS = _names("""
    AlwaysWander attack ChangeSpriteInRandius charge ChargeAndAttack ChargeAtPlayer
    ChargeAtPlayerFlipSprite ChargeAttackUnderground chase ChaseOnWater ChasePlayer ChaseWhenAnim
    choice disguise DisguiseOnce DisguiseOnceJumpForward face face_player FaceAhead
    FaceAwayFromPlayer FaceBehind FaceDown FaceUp flee FleeFromPlayer FollowPlayer meander None
    patrol pose sequence SetPath SetPathJump shoot ShootProjectile ShootProjectilePredict stand
    StealthAI turn TurnFixedInterval TurnRandomly Unmoveable WalkAwayFromPlayer WalkWhenAnim wander
    WanderAndWarp WanderNoWarp WanderOffscreen WanderOnWater WanderUnderground watch
""")
ENTITY_TYPES = _names("""
    ANDBlock ANDGate battle_zone BattleMapChange Beemerang BeetleGrass boomerang BreakableRock
    camera_zone CameraChange checkpoint CoiledObject crank DialogueTrigger dig_spot DigWall door
    DoorOtherMap DoorSameMap drip Dropplet enemy EnemySpawner entrance EventTrigger exit FixedAnim
    Geizer geyser grass ice_cube ice_switch item ItemSpawner JumpSpring logic_gate music_zone
    MusicChange MusicRange None npc PathPlatform platform pressure_plate projectile prop PushRock
    ResetCamera rock rolling_rock RotatingPlatform save_point ScrewSwitch semi_npc SetPlayerRespawn
    sliding_block snare spawner spring StencilSwitch switch switch_zone TempPlatform trigger
    TriggerSwitch unstable_platform water_switch wind WindPusher
""")
INTERACTIONS = _names("""
    CaravanBadge check event heal lock LockedDoor none quest_board remark save SavePoint shelf shop
    shop_keeper storage StorageAnt talk TalkReturnToOriginalFlip VenusHeal
""")
STEPS = _names("""
    call clear do emote face first give go if kill move noise remove respawn_at run say set signal
    spawn take teleport turn_off turn_on wait
""")
FUNCTIONS = _names("""
    attack.land attack.leap blow.land charge.recover charge.rest death.effect death.end exit.enter
    exit.leave heal.cure mind.break mind.look_about mind.replan player.let_go player.respawn
    rock.land save_point.accept service.page shoot.fire state.set step.arrive step.collect
    step.emote step.face step.gain step.go step.kill step.move step.noise step.remove
    step.respawn_at step.signal step.spawn step.switch step.teleport storage.transfer
""")
"""A game's `Call` still reaches these, unless the game has its own of that name."""
BEHAVIOR_LENGTHS = _names("""
    arc around burst height hop length longest_walk range reach short_by warp_beyond when_hit width
    within
""")
"""The options of behaviors whose default is in tiles. Saved memory keys cover these."""
