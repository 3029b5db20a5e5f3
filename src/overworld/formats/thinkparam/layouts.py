"""Each game's row, field by field.

A type applies to the names after it. `name[3]` is padding, and `name:1` a bit field.
"""

DEMONS_SOULS = """
    s32 logicId battleGoalID
    s8  disablePathMove
    u8  bMoveOnHearSound TeamAttackEffectivity skipArrivalVisibleCheck pad1[4]
    f32 nearDist midDist farDist outDist eye_dist eye_angX eye_angY ear_dist ear_soundcut_dist
    u8  ear_angX ear_angY pad3[2]
    f32 nose_dist maxBackhomeDist backhomeDist backhomeBattleDist nonBattleActLife BattleStartDist
        BackHome_LookTargetTime BackHome_LookTargetDist
    u16 SightTargetForgetTime SoundTargetForgetTime
    s32 idAttackCannotMove
    f32 BackHomeLife_OnHitEneWal pad6[12]
    u8  goalAction_ToCaution pad4[3]
    s32 goalID_ToCaution
    u8  goalAction_ToFind pad5[3]
    s32 goalID_ToFind
"""
_SINCE_DARK_SOULS = """
    s32 logicId battleGoalID
    f32 nearDist midDist farDist outDist BackHomeLife_OnHitEneWal
    s32 goalID_ToCaution idAttackCannotMove goalID_ToFind
        callHelp_ActionAnimId callHelp_CallActionId
    u16 eye_dist ear_dist ear_soundcut_dist nose_dist maxBackhomeDist backhomeDist
        backhomeBattleDist nonBattleActLife BackHome_LookTargetTime BackHome_LookTargetDist
        SightTargetForgetTime SoundTargetForgetTime BattleStartDist callHelp_MyPeerId
        callHelp_CallPeerId targetSys_DmgEffectRate
    u8  TeamAttackEffectivity eye_angX eye_angY ear_angX ear_angY callHelp_CallValidMinDistTarget
        callHelp_CallValidRange callHelp_ForgetTimeByArrival callHelp_MinWaitTime
        callHelp_MaxWaitTime goalAction_ToCaution goalAction_ToFind callHelp_ReplyBehaviorType
        disablePathMove skipArrivalVisibleCheck thinkAttr_doAdmirer
        enableNaviFlg_Edge:1 enableNaviFlg_LargeSpace:1 enableNaviFlg_Ladder:1
        enableNaviFlg_Hole:1 enableNaviFlg_Door:1 enableNaviFlg_InSideWall:1
"""
DARK_SOULS = f"{_SINCE_DARK_SOULS} enableNaviFlg_reserve0:2 enableNaviFlg_reserve1[3] pad0[12]"
BLOODBORNE = f"""{_SINCE_DARK_SOULS}
        enableNaviFlg_Edge_Ordinary:1 enableNaviFlg_reserve0:1 enableNaviFlg_reserve1[3]
    u16 eyeDist_forDark battleStartDist_forDark eyeDist_forPitchDark battleStartDist_forPitchDark
    f32 platoonReplyTime platoonReplyAddRandomTime
    u16 eye_BackOffsetDist eye_BeginDist
    f32 target_ArriveDist point_ArriveDist
    u8  changeStateAction_ToFind changeStateAction_ToCaution changeStateAction_ToBattle
        goalAction_ToDisappear disableLocalSteering actTypeOnFailedPath interestCategory
        goalAction_ToInterest
    s32 goalID_ToInterest
    u8  changeStateAction_ToInterest changeStateAction_ToNormal pad[6]
"""
DARK_SOULS_3 = """
    s32 logicId battleGoalId f32 nearDist midDist farDist OutDist BackHomeLife_OnHitEneWal
    goalID_ToCaution s32 idAttackCannotMove f32 goalID_toFind s32 callHelp_ActionAnimId
    callHelp_CallActionId s16 eye_dist ear_dist ear_soundcutDist nose_dist maxBackhomeDist
    backhomeDist backhomeBattleDist nonBattleActLife BackHome_LookTargetTime BackHome_LookTargetDist
    SightTargetForgetTime SoundTargetForgetTime BattleStartDist callHelp_MyPeerId
    callHelp_CallPeerId targetSys_DmgEffectRate u8 teamAttackEffectivity eye_angX eye_angY State0
    State1 callHelp_CallValidMinDistTarget callHelp_CallValidRange callHelp_ForgetTimeByArrival
    callHelp_MinWaitTime callHelp_MaxWaitTime goalAction_ToCaution goalAction_ToFind
    callHelp_ReplyBehaviorType disablePathMove skipArrivalVisibleCheck thinkAttrDoAdmirer
    enableNaviFlg_Edge:1 enableNaviFlg_LargeSpace:1 enableNaviFlg_Ladder:1 enableNaviFlg_Hole:1
    enableNaviFlg_Door:1 enableNaviFlg_InSideWall:1 enableNaviFlg_EdgeOrdinary:1
    enableNaviFlg_reserve0:1 enableNaviFlagReserve[3] s16 eyeDist_ForDark battleStartDist_forDark
    eyeDist_ForPitchDark battleStartDist_forPitchDark f32 platoonReplyTime platoonReplyAddRandomTime
    s16 eye_BackOffsetDist eye_BeginDist f32 targetArriveDist pointArriveDist
    u8 changeStateAction_ToFind changeStateAction_ToCaution changeStateAction_ToBattle
    goalAction_ToDisappear disableLocalSteering actTypeOnFailedPath interestCategory
    goalAction_ToInterest s16 Unk1 ear_angX ear_angY u8 changeStateAction_ToInterest
    changeStateAction_ToNormal f32 Unk2 Unk3 s16 Unk4 u8 Unk5 Unk6 f32 Unk7 pad[12]
"""
SEKIRO = """
    s32 logicId battleGoalID u16 eye_dist_perceive u8 eye_ang_upper_perceive eye_ang_bottom_perceive
    eye_ang_left_perceive eye_ang_right_perceive u16 eye_BackOffsetDist_perceive
    eye_BeginDist_perceive corpse_eye_dist_rate f32 CorpseTargetForgetTime BackHomeLife_OnHitEneWal
    SightTargetForgetTime s32 idAttackCannotMove f32 ear_dist s32 callHelp_ActionAnimId
    callHelp_CallActionId u16 eye_dist_normal BackHome_GuardActId ear_soundcut_dist nose_dist
    maxBackhomeDist backhomeDist backhomeBattleDist nonBattleActLife BackHome_LookTargetTime
    BackHome_LookTargetDist f32 SoundTargetForgetTime u16 BattleStartDist callHelp_MyPeerId
    callHelp_CallPeerId targetSys_DmgEffectRate u8 TeamAttackEffectivity useWanderedOffPathInterrupt
    pad8[1] disableDark goalAction_ToCautionIndicationTarget callHelp_CallValidMinDistTarget
    callHelp_CallValidRange callHelp_ForgetTimeByArrival callHelp_MinWaitTime callHelp_MaxWaitTime
    goalAction_ToCaution goalAction_ToFind callHelp_ReplyBehaviorType disablePathMove
    skipArrivalVisibleCheck thinkAttr_doAdmirer enableNaviFlg_Edge:1 enableNaviFlg_LargeSpace:1
    enableNaviFlg_Ladder:1 enableNaviFlg_Hole:1 enableNaviFlg_Door:1 enableNaviFlg_InSideWall:1
    enableNaviFlg_Underfloor:1 enableNaviFlg_Edge_Ordinary:1 enableNaviFlg_Jump:1
    enableNaviFlg_pad:7 enableNaviFlg_reserve1[2] eye_ang_upper_normal eye_ang_bottom_normal
    eye_ang_left_normal eye_ang_right_normal f32 aroundTargetIncrementPoint platoonReplyTime
    platoonReplyAddRandomTime u16 eye_dist_around u8 eye_ang_upper_around eye_ang_bottom_around
    eye_ang_left_around eye_ang_right_around u16 eye_BackOffsetDist_around eye_BeginDist_around
    ignoreStealthTime f32 IndicationTargetForgetTime IndicationTargetIncrementPoint pad4[2]
    u16 eye_BackOffsetDist_normal eye_BeginDist_normal u8 actTypeOnFailedPath
    goalAction_ToCautionImportant pad1[4] actTypeOnNonBtlFailedPath skipRaycastWhenAroundSearch
    pad7[2] goalAction_ToCautionCorpseTarget disableLocalSteering goalAction_ToDisappear
    changeStateAction_ToNormal f32 MemoryTargetForgetTime pad3[12]
"""

_SENSES_AND_CALLS = """
    f32 BackHomeLife_OnHitEneWal SightTargetForgetTime s32 idAttackCannotMove f32 ear_dist
    s32 callHelp_ActionAnimId callHelp_CallActionId u16 eye_dist u8 isGuard_Act pad6[1]
    u16 ear_soundcut_dist nose_dist maxBackhomeDist backhomeDist backhomeBattleDist nonBattleActLife
    BackHome_LookTargetTime BackHome_LookTargetDist f32 SoundTargetForgetTime u16 BattleStartDist
    callHelp_MyPeerId callHelp_CallPeerId targetSys_DmgEffectRate u8 TeamAttackEffectivity eye_angX
    eye_angY disableDark caravanRole callHelp_CallValidMinDistTarget callHelp_CallValidRange
    callHelp_ForgetTimeByArrival callHelp_MinWaitTime callHelp_MaxWaitTime goalAction_ToCaution
    ear_listenLevel callHelp_ReplyBehaviorType disablePathMove skipArrivalVisibleCheck
    thinkAttr_doAdmirer enableNaviFlg_Edge:1 enableNaviFlg_LargeSpace:1 enableNaviFlg_Ladder:1
    enableNaviFlg_Hole:1 enableNaviFlg_Door:1 enableNaviFlg_InSideWall:1
"""
_SEARCHING = """
    s32 searchThreshold_Lv0toLv1 searchThreshold_Lv1toLv2 f32 platoonReplyTime
    platoonReplyAddRandomTime u8 searchEye_angX isUpdateBattleSight u16 battleEye_updateDist
    u8 battleEye_updateAngX battleEye_updateAngY
"""
_MOVING = """
    u16 eye_BackOffsetDist eye_BeginDist u8 actTypeOnFailedPath goalAction_ToCautionImportant
    s32 shiftAnimeId_RangedAttack u8 actTypeOnNonBtlFailedPath isBuddyAI goalAction_ToSearchLv1
    goalAction_ToSearchLv2 enableJumpMove disableLocalSteering goalAction_ToDisappear
    changeStateAction_ToNormal f32 MemoryTargetForgetTime s32 rangedAttackId
    u8 useFall_onNormalCaution useFall_onSearchBattle enableJumpMove_onBattle backToHomeStuckAct
    pad3[4]
"""
_ELDEN_RING_HEAD = f"""
    u8 disableParam_NT:1 disableParamReserve1:7 disableParamReserve2[3] s32 logicId battleGoalID
    u16 searchEye_dist u8 searchEye_angY isNoAvoidHugeEnemy:1 enableWeaponOnOff:1
    targetAILockDmyPoly:1 pad8:5 s32 spEffectId_RangedAttack f32 searchTargetLv1ForgetTime
    searchTargetLv2ForgetTime {_SENSES_AND_CALLS}
    u8 enableNaviFlg_Lava:1 enableNaviFlg_Edge_Ordinary:1 enableNaviFlg_reserve1[3] {_SEARCHING}
"""
_ELDEN_RING_TAIL = f"""{_MOVING}
    s32 soundBehaviorId01 soundBehaviorId02 soundBehaviorId03 soundBehaviorId04 soundBehaviorId05
    soundBehaviorId06 soundBehaviorId07 soundBehaviorId08 weaponOffSpecialEffectId
    weaponOnSpecialEffectId weaponOffAnimId weaponOnAnimId surpriseAnimId
"""
ELDEN_RING = f"{_ELDEN_RING_HEAD} pad4[16] {_ELDEN_RING_TAIL}"
NIGHTREIGN = f"{_ELDEN_RING_HEAD} s32 unknown_1 unknown_2 unknown_3 unknown_4 {_ELDEN_RING_TAIL}"
# Smithbox divides the same bytes of Dark Souls III as Elden Ring's are divided.
DARK_SOULS_3_IN_SMITHBOX = f"""
    s32 logicId battleGoalID pad1[16] {_SENSES_AND_CALLS}
    enableNaviFlg_EdgeOrdinary:1 enableNaviFlg_reserve0:1 enableNaviFlagReserve[3] {_SEARCHING}
    pad2[16] {_MOVING}
"""
ARMORED_CORE_6 = """
    u8 disableParam_NT:1 disableParam_Product:1 disableParamReserve1:6 disableParamReserve2[3]
    s32 logicId battleGoalID u16 searchEye_dist u8 searchEye_angX searchEye_angY scriptType
    goalAction_CannotGetTarget s16 coverActionReleaseDist f32 searchTargetLv1ForgetTime
    searchTargetLv2ForgetTime BackHomeLife_OnHitEneWal SightTargetForgetTime s32 idAttackCannotMove
    f32 ear_dist s32 callHelp_ActionAnimId callHelp_CallActionId u16 eye_dist BackHome_GuardActId
    ear_soundcut_dist nose_dist maxBackhomeDist backhomeDist backhomeBattleDist nonBattleActLife
    BackHome_LookTargetTime BackHome_LookTargetDist f32 SoundTargetForgetTime u16 BattleStartDist
    callHelp_MyPeerId callHelp_CallPeerId targetSys_DmgEffectRate u8 TeamAttackEffectivity eye_angX
    eye_angY disableDark caravanRole callHelp_CallValidMinDistTarget callHelp_CallValidRange
    callHelp_ForgetTimeByArrival callHelp_MinWaitTime callHelp_MaxWaitTime goalAction_ToSearchLv1
    goalAction_ToSearchLv2 callHelp_ReplyBehaviorType disablePathMove skipArrivalVisibleCheck
    thinkAttr_doAdmirer enableNaviFlg_Edge:1 enableNaviFlg_LargeSpace:1 enableNaviFlg_Ladder:1
    enableNaviFlg_Hole:1 enableNaviFlg_Door:1 enableNaviFlg_InSideWall:1 enableNaviFlg_pad:1
    enableNaviFlg_Edge_Ordinary:1 enableNaviFlg_reserve1[3] s32 searchThreshold_Lv0toLv1
    searchThreshold_Lv1toLv2 f32 platoonReplyTime platoonReplyAddRandomTime cameraEmuLookHalfAngleH
    cameraEmuLookHalfAngleV u8 isCameraEmuLockAt initialHitResponseType
    s16 fixedCannonReleaseDistByDist f32 searchTargetDamageForgetTime keepTargetRaycastDist
    u8 isUseBoostRiseMove doUseSharedTarget u16 eye_BackOffsetDist eye_BeginDist
    u8 actTypeOnFailedPath goalAction_ToNormal s32 pathFindCostParamId u8 actTypeOnNonBtlFailedPath
    isBuddyAI goalAction_ToCaution goalAction_ToCautionImportant enableJumpMove disableLocalSteering
    goalAction_ToCautionThreat goalAction_MaxBackHomeAction f32 MemoryTargetForgetTime
    u8 goalAction_BackHomeAction isSearchEnableReycast isAlwaysEyeSightFromDmyPoly shareTargetType
    goalAction_ToFind goalAction_ToSearch goalAction_ToDisappear changeStateAction_ToNormal
    s32 GoalActionID soundBehaviorId01 soundBehaviorId02 soundBehaviorId03 soundBehaviorId04
    soundBehaviorId05 soundBehaviorId06 soundBehaviorId07 soundBehaviorId08
    s16 enemyMaxDistForBattleThanEventTgt eventTgtMinDistForBattleAndGoToEventTgt
    eventTgtMinDistForGoToEventTgt u16 radar_dist s32 eye_VerticalMax eye_VerticalMin
    searchEye_VerticalMax searchEye_VerticalMin f32 shareSearchTargetDist shareAttackTargetDist
    shareSearchTargetSpeed shareAttackTargetSpeed s16 enemyMaxDistForBattleThanPlayer
    playerMinDistForBattleAndGoToPlayer playerMinDistForGoToPlayer fixedCannonReleaseDistByHit
    searchEye_BackOffsetDist searchEye_BeginDist u16 searchEye2_dist u8 searchEye2_angX
    searchEye2_angY s32 searchEye2_VerticalMax searchEye2_VerticalMin s16 searchEye2_BackOffsetDist
    searchEye2_BeginDist f32 shareSearchPointTargetDist shareCombatPointTargetDist
    shareSearchPointRate shareCombatPointRate u16 battleEye_dist u8 battleEye_angX battleEye_angY
    s32 battleEye_VerticalMax battleEye_VerticalMin s16 battleEye_BackOffsetDist battleEye_BeginDist
    f32 DebugAiThinkParam00 DebugAiThinkParam01 DebugAiThinkParam02 DebugAiThinkParam03
    DebugAiThinkParam04 s16 radar_power s8 commonAttack_WeaponPlace u8 doLaunchAiLayer_MOVE01:1
    doLaunchAiLayer_MOVETYPE:1 doLaunchAiLayer_ATTACK01:1 doLaunchAiLayer_ATTACK02:1
    doLaunchAiLayer_ATTACK03:1 doLaunchAiLayer_ATTACK04:1 doLaunchAiLayer_EXTRA01:1
    doLaunchAiLayer_INTERRUPT:1 u16 commonAttack_Dist s16 coverActionAttackDist
    f32 shareTargetRecognitionLag keepSharingTargetAfterDiedTime GeneralAiThinkParam00
    GeneralAiThinkParam01 GeneralAiThinkParam02 GeneralAiThinkParam03 GeneralAiThinkParam04
    PathSearchWaitTime jumpEdgeEnteredDistOffset jumpEdgeFinishHeightOffset
    jumpEdgeFinishHorizontalDist jumpEdgeFinishAngle jumpEdgeFinishLandCheckHeightOffset
    jumpEdgeFallHeight jumpEdgeFallHorizontalDist s16 navimeshNavigatorIterationLimit
    navivolumeNavigatorIterationLimit u8 isSearchDisableRaycastForDummyChr
    enableInitialPosInGetLastLandingPoint:1 doStayDuringNaviSearchInJumpEdgeMove:1 unk191_2:1 pad2:5
    pad1[2] f32 jumpEdgeFinishRaycastRadius pad[8]
"""
