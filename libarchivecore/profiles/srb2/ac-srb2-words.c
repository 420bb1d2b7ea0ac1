/* The names that SRB2 2.2 gives scripts. */
#include "profiles/srb2/ac-srb2.h"
#include "script/ac-completion.h"

static const char lua_functions[] =
    "abs acos addHook All7Emeralds AngleFixed asin assert chatprint chatprintf collectgarbage "
    "ColorOpposite COM_AddCommand COM_BufAddText COM_BufInsertText CONS_Printf cos CV_AddValue "
    "CV_FindVar CV_RegisterVar CV_Set CV_StealthSet dofile error EV_CrumbleChain EV_StartCrumble "
    "FixedAngle FixedCeil FixedDiv FixedFloor FixedHypot FixedInt FixedMul FixedRem FixedRound "
    "FixedSqrt FixedTrunc freeslot G_AddGametype G_AddPlayer G_BuildMapName G_BuildMapTitle "
    "G_CompetitionGametype G_CoopGametype G_DoReborn G_EnoughPlayersFinished G_ExitLevel "
    "G_FindMap G_FindMapByNameOrCode G_GametypeHasSpectators G_GametypeHasTeams "
    "G_GametypeUsesCoopLives G_GametypeUsesCoopStarposts G_GametypeUsesLives G_IsSpecialStage "
    "G_PlatformGametype G_RemovePlayer G_RingSlingerGametype G_SetCustomExitVars G_SetUsedCheats "
    "G_TagGametype G_TicsToCentiseconds G_TicsToHours G_TicsToMilliseconds G_TicsToMinutes "
    "G_TicsToSeconds getActionName getmetatable GetSecSpecial getTimeMicros InvAngle ipairs "
    "IsPlayerAdmin loadfile M_GetColorAfter M_GetColorBefore M_MapNumber M_MoveColorAfter "
    "M_MoveColorBefore max min next P_AddPlayerScore P_AproxDistance P_BlackOw P_BossTargetPlayer "
    "P_BounceMove P_ButteredSlope P_CanPickupItem P_CanRunOnWater P_CeilingzAtPos "
    "P_CheckDeathPitCollide P_CheckHoopPosition P_CheckMeleeRange P_CheckMissileRange "
    "P_CheckPosition P_CheckSight P_CheckSkyHit P_CheckSolidLava P_ClosestPointOnLine "
    "P_ColorTeamMissile P_CreateFloorSpriteSlope P_DamageMobj P_DoBubbleBounce P_DoFollowMobj "
    "P_DoJump P_DoJumpShield P_DoMatchSuper P_DoMetalJetFume P_DoNightsScore P_DoPlayerExit "
    "P_DoPlayerFinish P_DoPlayerPain P_DoSpinDashDust P_DoSpring P_DoSuperDetransformation "
    "P_DoSuperTransformation P_DoTailsOverlay P_Earthquake P_ElementalFire P_ExplodeMissile "
    "P_FaceStabCheckMeleeRange P_FadeLight P_FindHighestCeilingSurrounding "
    "P_FindHighestFloorSurrounding P_FindLowestCeilingSurrounding P_FindLowestFloorSurrounding "
    "P_FindNextHighestFloor P_FindNextLowestFloor P_FindSpecialLineFromTag P_FlashPal "
    "P_FloorzAtPos P_GetClosestAxis P_GetJumpFlags P_GetMobjGravity P_GetPlayerControlDirection "
    "P_GetPlayerHeight P_GetPlayerSpinHeight P_GetSectorColormapAt P_GetSectorLightLevelAt "
    "P_GetSprite2StateFrame P_GetStateSprite2 P_GetSuperSprite2 P_GetZAt P_GiveCoopLives "
    "P_GivePlayerLives P_GivePlayerRings P_GivePlayerSpheres P_HomingAttack P_InJumpFlipSector "
    "P_InQuicksand P_InsideANonSolidFFloor P_InSpaceSector P_InstaThrust P_InstaThrustEvenIn2D "
    "P_IsFlagAtBase P_IsLocalPlayer P_IsObjectInGoop P_IsObjectOnGround P_IsStateSprite2Super "
    "P_IsValidSprite2 P_JetbCheckMeleeRange P_KillMobj P_LinedefExecute P_LineIsBlocking "
    "P_LookForEnemies P_LookForPlayers P_MaceRotate P_MobjFlip P_MobjTouchingSectorSpecial "
    "P_MobjTouchingSectorSpecialFlag P_Move P_MoveOrigin P_MovePlayer P_NewChaseDir P_NukeEnemies "
    "P_PlayDeathSound P_PlayerCanDamage P_PlayerCanEnterSpinGaps P_PlayerEmeraldBurst "
    "P_PlayerFlagBurst P_PlayerFullbright P_PlayerInPain P_PlayerRingBurst "
    "P_PlayerShouldUseSpinHeight P_PlayerTouchingSectorSpecial P_PlayerTouchingSectorSpecialFlag "
    "P_PlayerWeaponAmmoBurst P_PlayerWeaponPanelBurst P_PlayerWeaponPanelOrAmmoBurst "
    "P_PlayerZMovement P_PlayJingle P_PlayJingleMusic P_PlayLivesJingle P_PlayRinglossSound "
    "P_PlayVictorySound P_PointOnLineSide P_RadiusAttack P_RailThinker P_RandomByte "
    "P_RandomChance P_RandomFixed P_RandomKey P_RandomRange P_RemoveFloorSpriteSlope P_RemoveMobj "
    "P_RemoveShield P_ResetCamera P_ResetPlayer P_ResetScore P_RestoreMusic P_ReturnThrustX "
    "P_ReturnThrustY P_RingXYMovement P_RingZMovement P_SceneryXYMovement P_SceneryZMovement "
    "P_SetMobjStateNF P_SetObjectMomZ P_SetOrigin P_SetScale P_SetSkyboxMobj P_SetupLevelSky "
    "P_SignedRandom P_SkimCheckMeleeRange P_SlideMove P_SpawnAlteredDirectionMissile "
    "P_SpawnGhostMobj P_SpawnLightningFlash P_SpawnLockOn P_SpawnMissile P_SpawnMobj "
    "P_SpawnMobjFromMobj P_SpawnParaloop P_SpawnPlayerMissile P_SpawnPointMissile "
    "P_SpawnShieldOrb P_SpawnSkidDust P_SpawnSpinMobj P_SpawnThokMobj P_SpawnXYZMissile "
    "P_SPMAngle P_StartQuake P_StealPlayerScore P_SupermanLook4Players P_SuperReady "
    "P_SwitchShield P_SwitchWeather P_Telekinesis P_TeleportCameraMove P_TeleportMove "
    "P_ThingOnSpecial3DFloor P_Thrust P_ThrustEvenIn2D P_TouchSpecialThing P_TryCameraMove "
    "P_TryMove P_VectorInstaThrust P_WeaponOrPanel P_XYMovement P_ZMovement pairs pcall print "
    "R_Char2Frame R_CheckTextureNameForNum R_CheckTextureNumForName R_Frame2Char R_GetColorByName "
    "R_GetNameByColor R_GetSuperColorByName R_PointInSubsector R_PointInSubsectorOrNil "
    "R_PointToAngle R_PointToAngle2 R_PointToDist R_PointToDist2 R_SetPlayerSkin R_SkinUsable "
    "R_TextureNameForNum R_TextureNumForName rawequal rawget rawset registerMetatable "
    "reserveLuabanks S_ChangeMusic S_FadeMusic S_FadeOutStopMusic S_GetMusicLength "
    "S_GetMusicLoopPoint S_GetMusicPosition S_IdPlaying S_MusicExists S_MusicName S_MusicPaused "
    "S_MusicPlaying S_MusicType S_OriginPlaying S_PauseMusic S_ResumeMusic "
    "S_SetInternalMusicVolume S_SetMusicLoopPoint S_SetMusicPosition S_SoundPlaying S_SpeedMusic "
    "S_StartMusicCaption S_StartSound S_StartSoundAtVolume S_StopFadingMusic S_StopMusic "
    "S_StopSound S_StopSoundByID searchBlockmap select setmetatable sin super tan tofixed "
    "tonumber tostring type unpack userdataMetatable userdataType xpcall ";

static const char lua_members[] =
    "color.hexToRgb color.hslToRgb color.packRgb color.packRgba color.paletteToRgb color.rgbToHex "
    "color.rgbToHsl color.rgbToPalette color.unpackRgb coroutine.create coroutine.resume "
    "coroutine.running coroutine.status coroutine.wrap coroutine.yield ease.inback ease.incubic "
    "ease.inexpo ease.inoutback ease.inoutcubic ease.inoutexpo ease.inoutquad ease.inoutquart "
    "ease.inoutquint ease.inoutsine ease.inquad ease.inquart ease.inquint ease.insine ease.linear "
    "ease.outback ease.outcubic ease.outexpo ease.outquad ease.outquart ease.outquint "
    "ease.outsine hud.add hud.disable hud.enable hud.enabled input.gameControl2Down "
    "input.gameControl2ToKeyNum input.gameControlDown input.gameControlToKeyNum "
    "input.getCursorPosition input.getMouseGrab input.joy2Axis input.joyAxis input.keyNameToNum "
    "input.keyNumPrintable input.keyNumToName input.setMouseGrab input.shiftKeyNum io.close "
    "io.open io.openlocal io.tmpfile io.type lines.iterate mapthings.iterate mobjs.iterate "
    "os.clock os.date os.difftime os.time players.iterate sectors.iterate skins.iterate "
    "string.byte string.char string.find string.format string.gmatch string.gsub string.len "
    "string.lower string.match string.rep string.reverse string.sub string.upper table.concat "
    "table.insert table.maxn table.remove table.sort v.cachePatch v.draw v.drawCropped v.drawFill "
    "v.drawLevelTitle v.drawNameTag v.drawNum v.drawPaddedNum v.drawScaled v.drawScaledNameTag "
    "v.drawStretched v.drawString v.dupx v.dupy v.fadeScreen v.getColormap v.getSectorColormap "
    "v.getSprite2Patch v.getSpritePatch v.getStringColormap v.height v.levelTitleHeight "
    "v.levelTitleWidth v.localTransFlag v.nameTagWidth v.patchExists v.RandomByte v.RandomChance "
    "v.RandomFixed v.RandomKey v.RandomRange v.renderer v.SignedRandom v.stringWidth "
    "v.userTransFlag v.width ";

static const char lua_globals[] =
    "ammoremovaltics ANG1 ANGLE_180 ANGLE_270 ANGLE_45 ANGLE_90 bflagpoint blueflag bluescore "
    "bootmap camera camera2 chatactive circuitmap consoleplayer curWeather devparm displayplayer "
    "emeralds extralifetics flashingtics FRACBITS FRACUNIT FU gamecomplete gamemap gameovertics "
    "gamestate gametype gametyperules globallevelskynum globalweather gravity hudinfo invulntics "
    "isdedicatedserver isserver levelskynum leveltime lines mapheaderinfo mapmusflags mapmusname "
    "mapmusposition mapthings maptol marathonmode mariomode maxXtraLife menuactive metalrecording "
    "mobjinfo modeattacking modifiedgame mouse mouse2 multiplayer MUSICRATE netgame "
    "nightslinktics paused players pointlimit redflag redscore rflagpoint secondarydisplayplayer "
    "sectors server sfxinfo shareEmblems sides skincolor_bluering skincolor_blueteam "
    "skincolor_redring skincolor_redteam skincolors skins smpstage_end smpstage_start sneakertics "
    "spacetimetics splitscreen spmarathon_start spriteinfo spstage_start sstage_end sstage_start "
    "sstimer stagefailed states stoppedclock SUBVERSION tailsflytics TICRATE timelimit titlemap "
    "titlemapinaction token tutorialmap tutorialmode twodlevel udmf ultimatemode underwatertics "
    "use1upSound useContinues usedCheats VERSION VERSIONSTRING ";

static const char lua_hooks[] =
    "AbilitySpecial AddonLoaded BossDeath BossThinker BotAI BotRespawn BotTiccmd FollowMobj "
    "GameQuit HurtMsg IntermissionThinker JumpSpecial JumpSpinSpecial KeyDown KeyUp "
    "LinedefExecute MapChange MapLoad MapThingSpawn MobjCollide MobjDamage MobjDeath MobjFuse "
    "MobjLineCollide MobjMoveBlocked MobjMoveCollide MobjRemoved MobjSpawn MobjThinker "
    "MusicChange NetVars PlayerCanDamage PlayerCanEnterSpinGaps PlayerCmd PlayerHeight PlayerJoin "
    "PlayerMsg PlayerQuit PlayerSpawn PlayerThink PostThinkFrame PreThinkFrame SeenPlayer "
    "ShieldSpawn ShieldSpecial ShouldDamage ShouldJingleContinue SpinSpecial TeamSwitch "
    "ThinkFrame TouchSpecial ViewpointSwitch ";

static const char actions[] =
    "A_1upThinker A_ArrowBonks A_AttractChase A_AwardScore A_Boss1Chase A_Boss1Laser "
    "A_Boss1Spikeballs A_Boss2Chase A_Boss2Pogo A_Boss2PogoSFX A_Boss2PogoTarget "
    "A_Boss2TakeDamage A_Boss3Path A_Boss3ShockThink A_Boss3TakeDamage A_Boss4Raise "
    "A_Boss4Reverse A_Boss4SpeedUp A_Boss5BombExplode A_Boss5Calm A_Boss5CheckFalling "
    "A_Boss5CheckOnGround A_Boss5ExtraRepeat A_Boss5FindWaypoint A_Boss5Jump A_Boss5MakeItRain "
    "A_Boss5MakeJunk A_Boss5PinchShot A_Boss7Chase A_Boss7FireMissiles A_BossDeath A_BossFireShot "
    "A_BossJetFume A_BossScream A_BossZoom A_BrakChase A_BrakFireShot A_BrakLobShot A_BubbleCheck "
    "A_BubbleRise A_BubbleSpawn A_BunnyHop A_BuzzFly A_CanarivoreGas A_CapeChase "
    "A_ChangeAngleAbsolute A_ChangeAngleRelative A_ChangeColorAbsolute A_ChangeColorRelative "
    "A_ChangeHeight A_ChangeRollAngleAbsolute A_ChangeRollAngleRelative A_Chase A_CheckAmbush "
    "A_CheckBuddy A_CheckCustomValue A_CheckCusValMemo A_CheckFlags2 A_CheckHealth A_CheckHeight "
    "A_CheckRandom A_CheckRange A_CheckRings A_CheckTargetRings A_CheckThingCount "
    "A_CheckTotalRings A_CheckTrueRange A_ChickenCheck A_ConnectToGround A_CrawlaCommanderThink "
    "A_CrushclawAim A_CrushclawLaunch A_CrushstaceanPunch A_CrushstaceanWalk A_CryingToMomma "
    "A_Custom3DRotate A_CustomPower A_CusValAction A_DebrisRandom A_DetonChase A_DoNPCPain "
    "A_DoNPCSkid A_DragonbomberSpawn A_DragonSegment A_DragonWing A_DropMine A_DualAction "
    "A_DustDevilThink A_Dye A_EggmanBox A_EggShield A_Explode A_ExtraLife A_FaceStabChase "
    "A_FaceStabHurl A_FaceStabMiss A_FaceStabRev A_FaceTarget A_FaceTracer A_FadeOverlay A_Fall "
    "A_FallingLavaCheck A_FanBubbleSpawn A_FindTarget A_FindTracer A_FireShot A_FireShrink "
    "A_FishJump A_FlameParticle A_FlickyAim A_FlickyCenter A_FlickyCheck A_FlickyCoast "
    "A_FlickyFlounder A_FlickyFlutter A_FlickyFly A_FlickyHeightCheck A_FlickyHop A_FlickySoar "
    "A_FlickySpawn A_FocusTarget A_ForceStop A_ForceWin A_GhostMe A_GiveShield A_GiveWeapon "
    "A_GoldMonitorPop A_GoldMonitorRestore A_GoldMonitorSparkle A_GoopSplat A_GravityBox "
    "A_GuardChase A_HomingChase A_HoodFall A_HoodFire A_HoodThink A_InfoState A_InstaLoop "
    "A_Invincibility A_JetbThink A_JetChase A_JetgShoot A_JetgThink A_JetJawChomp A_JetJawRoam "
    "A_KillSegments A_KnockBack A_LavafallLava A_LavafallRocks A_LightBeamReset A_LinedefExecute "
    "A_LinedefExecuteFromArg A_LobShot A_Look A_LookForBetter A_MinecartSparkThink A_MineExplode "
    "A_MineRange A_MinusCheck A_MinusDigging A_MinusPopup A_MissileSplit A_MixUp A_ModuloToState "
    "A_MonitorPop A_MouseThink A_MoveAbsolute A_MoveRelative A_MultiShot A_MultiShotDist "
    "A_NapalmScatter A_OldRingExplode A_OrbitNights A_OverlayThink A_Pain A_ParentTriesToSleep "
    "A_PlayActiveSound A_PlayAttackSound A_PlaySeeSound A_PlaySound A_PointyThink A_PrepareRepeat "
    "A_PterabyteHover A_PushAway A_RandomState A_RandomStateRange A_RecyclePowers "
    "A_RelayCustomValue A_RemoteAction A_RemoteDamage A_Repeat A_RingBox A_RingDrain "
    "A_RingExplode A_RockSpawn A_RollAngle A_RolloutRock A_RolloutSpawn A_RotateSpikeBall "
    "A_SaloonDoorSpawn A_ScoreRise A_Scream A_SearchForPlayers A_SetCustomValue A_SetFuse "
    "A_SetObjectFlags A_SetObjectFlags2 A_SetObjectState A_SetObjectTypeState A_SetRandomTics "
    "A_SetReactionTime A_SetScale A_SetShadowScale A_SetSolidSteam A_SetTargetsTarget A_SetTics "
    "A_SetTranslation A_ShadowScream A_SharpChase A_SharpDecel A_SharpSpin A_Shockwave "
    "A_ShootBullet A_SignPlayer A_SignSpin A_SkimChase A_SkullAttack A_SlingAppear A_SmokeTrailer "
    "A_SnailerThink A_SnapperSpawn A_SnapperThinker A_SparkFollow A_SpawnFreshCopy "
    "A_SpawnObjectAbsolute A_SpawnObjectRelative A_SpawnParticleRelative A_SpawnPterabytes "
    "A_SpikeRetract A_SplitShot A_StateRangeByAngle A_StateRangeByParameter A_StatueBurst "
    "A_SuperFireShot A_SuperSneakers A_SuperTurretFire A_ThrownRing A_Thrust A_TNTExplode "
    "A_ToggleFlameJet A_TrainCameo A_TrainCameo2 A_TrapShot A_TurretFire A_TurretStop "
    "A_UnidusBall A_UnsetSolidSteam A_UseCusValMemo A_VileAttack A_VileFire A_VileTarget "
    "A_VultureBlast A_VultureCheck A_VultureFly A_VultureHover A_VultureVtol "
    "A_WhoCaresIfYourSonIsABee A_ZThrust ";

static const char lua_keywords[] =
    "and break continue do else elseif end false for function if in local nil not or repeat "
    "return then true until while ";

static const char soc_headers[] =
    "Character Clear ConditionSet Cutscene Emblem ExtraEmblem Freeslot GameType HudItem Level "
    "Light MainCfg Menu Object Prompt SkinColor Sound Sprite2 Sprite2Info SpriteInfo State "
    "Unlockable Wipes ";

static const char *const soc_keys[AC_SOC_VERSION + 1] = {
  [AC_SOC_MAIN_CFG] =
      "AmmoRemovalTics BlueRing BlueTeam BootMap CreditsCutscene CustomVersion DemoDelayTime "
      "DemoIdleTime DisableSpeedAdjust ExecCfg ExtraLifeTics FlashingTics GameData GameOverTics "
      "HideTitlePics IntroToPlay InvulnTics LoopTitle MaxXtraLife NightsLinkTics NumDemos "
      "RedRing RedTeam ResetData ShareEmblems SMPStage_Start SneakerTics SpaceTimeTics "
      "SPMarathon_Start SPStage_Start SStage_Start StartChar TailsFlyTics TitleMap "
      "TitlePicsLoop TitlePicsMode TitlePicsName TitlePicsScale TitlePicsScalesAvailable "
      "TitlePicsTics TitlePicsX TitlePicsY TitleScrollSpeed TitleScrollXSpeed TitleScrollYSpeed "
      "TutorialMap UnderwaterTics Use1UpSound UseBlackRock UseContinues ",
  [AC_SOC_WIPES] =
      "Continuing_Final Continuing_ToBlack Credits_Final Credits_Intermediate Credits_ToBlack "
      "Evaluation_Final Evaluation_ToBlack GameEnd_Final GameEnd_ToBlack Intermission_Final "
      "Intermission_ToBlack Level_Final Level_ToBlack MultInter_Final MultInter_ToBlack "
      "SpecInter_Final SpecInter_ToBlack SpecLevel_ToWhite TimeAttack_Final TimeAttack_ToBlack "
      "TitleScreen_Final TitleScreen_ToBlack ",
  [AC_SOC_CHARACTER] =
      "DisplayName NameTag OppositeColor PicName PlayerText SkinName Status TagOutlineColor "
      "TagTextColor ",
  [AC_SOC_LEVEL] =
      "Act BonusType Countdown CutsceneNum FlickyList ForceCharacter ForceResetMusic Grades1 "
      "Gravity Hidden HideInStats InterScreen Keywords LevelFlags LevelName LevelSelect "
      "MarathonNext MaxBonusLives MenuFlags MixNightsCountdown Music MusicInter "
      "MusicInterFadeOut MusicPos MusicPostBoss MusicPostBossFadeIn MusicPostBossPos "
      "MusicPostBossTrack MusicTrack NextLevel NightsAttack NightsTime NoReload NoSSMusic "
      "NoTitleCard NoVisitNeeded NoZone NumLaps Palette PreCutsceneNum RecordAttack RunSOC "
      "SaveGame ScriptIsFile ScriptName SelectHeading ShowTitleCardFor SkyboxScale SkyboxScaleX "
      "SkyboxScaleY SkyboxScaleZ SkyNum SpecialStageSpheres SpecialStageTime SpeedMusic "
      "StartRings SubTitle TitleCardActDiamond TitleCardZigZag TitleCardZigZagText TypeOfLevel "
      "Unlockable WarningTitle Weather WideIcon ",
  [AC_SOC_OBJECT] =
      "ActiveSound AttackSound Damage DeathSound DeathState DispOffset Flags Height MapThingNum "
      "Mass MeleeState MissileState PainChance PainSound PainState Radius RaiseState "
      "ReactionTime SeeSound SeeState SpawnHealth SpawnState Speed XDeathState ",
  [AC_SOC_STATE] = "Action Duration Next SpriteFrame SpriteName Var1 Var2 ",
  [AC_SOC_SOUND] = "Caption Flags Priority Singular ",
  [AC_SOC_SKIN_COLOR] = "Accessible ChatColor InvColor InvShade Name Ramp ",
  [AC_SOC_SPRITE_INFO] = "Frame LightType XPivot YPivot ",
  [AC_SOC_SPRITE2] = "Default ",
  [AC_SOC_SPRITE2_INFO] = "Default Frame Skin XPivot YPivot ",
  [AC_SOC_LIGHT] = "CoronaColor CoronaRadius DynamicColor DynamicRadius OffsetX OffsetY Type ",
  [AC_SOC_GAME_TYPE] =
      "DefaultPointLimit DefaultTimeLimit Description HeaderColor HeaderLeftColor "
      "HeaderRightColor Identifier IntermissionType RankingType Rules TypeOfLevel ",
  [AC_SOC_CUTSCENE] =
      "FadeColor FadeInID FadeOutID Music MusicLoop MusicPos MusicTrack NumberOfPics NumScenes "
      "Pic1Duration Pic1HiRes Pic1Name Pic1XCoord Pic1YCoord Scene SceneText TextXPos TextYPos ",
  [AC_SOC_PROMPT] =
      "Align BackColor HideHUD Icon IconAlign IconFlip Lines MetaPage Music MusicLoop "
      "MusicTrack Name NextPage NextPrompt NextTag NumberOfPics NumPages Page PageText PicMode "
      "PicsMetaPage PicToLoop PicToStart Tag TextSfx TextSpeed TimeToNext VerticalAlign ",
  [AC_SOC_HUD_ITEM] = "F X Y ",
  [AC_SOC_MENU] =
      "BackgroundColor BackgroundName EnterTag EnterWipe ExitTag ExitWipe FadeStrength "
      "HideBackground HideTitlePics IgnoreMusic Music MusicLoop MusicTrack NoEnterBubble "
      "NoExitBubble NoMusic ScrollXSpeed ScrollYSpeed TitlePicsLoop TitlePicsMode TitlePicsName "
      "TitlePicsScale TitlePicsTics TitlePicsX TitlePicsY ",
  [AC_SOC_EMBLEM] = "Color Hint MapNum Sprite Tag Type Var ",
  [AC_SOC_EXTRA_EMBLEM] = "Color ConditionSet Name Objective ShowConditionSet Sprite ",
  [AC_SOC_UNLOCKABLE] =
      "ConditionSet Height Name NoCecho NoChecklist Objective ShowConditionSet Type Var ",
  [AC_SOC_CONDITION_SET] = "Condition1 Condition2 Condition3 ",
};

static const char *const language_keys[AC_LANGUAGE_UDMF + 1] = {
  [AC_LANGUAGE_SKIN] =
      "ability ability2 acceleration accelstart actionspd camerascale contangle contspeed flags "
      "followitem height highresscale hudname jumpfactor maxdash mindash name natkcolor "
      "normalspeed prefcolor prefoppositecolor radius realname revitem runspeed shieldscale "
      "spinheight spinitem startcolor supercolor supername thokitem thrustfactor ",
  [AC_LANGUAGE_TEXTURES] =
      "Add Alpha FlipX FlipY Modulate Patch ReverseSubtract Style Subtract Texture Translucent "
      "WallTexture ",
  [AC_LANGUAGE_ANIMDEFS] = "Flat Range Texture Tics ",
  [AC_LANGUAGE_MUSICDEF] =
      "AltTitle Authors BPM LoopMS Lump SoundTestCond SoundTestPage StoppingTime Title Version ",
  [AC_LANGUAGE_SPRTINFO] = "Frame Skin Sprite Sprite2 XPivot YPivot ",
};

const AcWordLists ac_srb2_words = { lua_functions, lua_members,  lua_globals,
                                    lua_hooks,     lua_keywords, actions,
                                    soc_headers,   soc_keys,     language_keys };
