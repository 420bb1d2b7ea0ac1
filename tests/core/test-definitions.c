/* Mistakes in SOC, skins and the other lumps of definitions, each beside its corrected twin. */
#include "ac-test-addon.h"

#define BASE                                                                                                             \
  "PLAYPAL=@palette|COLORMAP=@raw 8192|Textures/MOSS=@png|Textures/REDWALL=@png|Textures/SKY1=@png|Textures/FALL1=@png|" \
  "Textures/FALL2=@png|Textures/FALL3=@png|Textures/ROCK=@png|"                                                          \
  "ANIMDEFS=Texture FALL1 Range FALL3 Tics 2\n|Maps/MAP01.wad=@map|O_GFZ1=@ogg|DSTHOK=@ogg|"                             \
  "Sprites/RINGA0=@png|Sprites/RINGB0=@png|Metal/S_SKIN=name = metalsonic\n|Metal/STNDA0=@png"

#define SOC "SOC/a.soc="
#define KEG SOC "Freeslot\nMT_KEG\nS_KEG\n\n"
#define OBJECT KEG "Object MT_KEG\n"
#define STATE KEG "State S_KEG\n"
#define MAP "Maps/MAPA1.wad=@map|"
#define LEVEL MAP SOC "Level A1\nMusic = GFZ1\n"
#define SAVED SOC "MainCfg\nGameData = keg.dat\n\n"
#define OTTER "Otter/S_SKIN=name = otter\n"
#define FRAMES "|Otter/STNDA0=@png|Otter/S_END"
#define DRIPS "Textures/DRIP1=@png|Textures/DRIP2=@png|"
#define TEN "0123456789"
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN

typedef struct
{
  const char *lumps; /* «wrong¦right» marks where the twin differs */
  const char *finding;
  const char *marked; /* the text of its span */
  gboolean suggests;  /* taking its suggestion leaves nothing to report */
} Case;

// clang-format off
static const Case soc_cases[] = {
  { KEG "«Objekt¦Object» MT_KEG\nSpeed = 1\nMass = 2\n", "soc-stray-line SOC/a.soc:5", "Objekt", TRUE },
  { KEG "Object«¦ MT_KEG»\nSpeed = 1\n", "soc-stray-line SOC/a.soc:5", "Object" },
  { OBJECT "Speed = 1\n«¦# Size»\nHeight = 1\nRadius = 1\n", "soc-stray-line SOC/a.soc:8", "Height" },
  { OBJECT "«  ¦»# Size\nHeight = 1\n", "soc-stray-line SOC/a.soc:6", "#" },
  { OBJECT "«//¦#» Size\nHeight = 1\n", "soc-stray-line SOC/a.soc:6", "//" },
  { OBJECT "Speed = 1\n«¦\n»State S_KEG\nDuration = 1\nNext = S_KEG\n", "soc-stray-line SOC/a.soc:7", "State" },
  { LEVEL "«¦\n»Level 1\nMusic = GFZ1\n", "soc-stray-line SOC/a.soc:3", "Level" },
  { KEG "«  ¦»\n", "soc-stray-line SOC/a.soc:5", "  " },
  { SOC "Freeslot\nMT_KEG\n«¦\n»Object MT_KEG\nSpeed = 1\n", "soc-stray-line SOC/a.soc:3", "Object" },
  { SOC "Freeslot\n« ¦»MT_KEG\n", "setting-spacing SOC/a.soc:2", "MT_KEG" },
  { SOC "Freeslot\nMT_KEG«\t¦ »# a keg\n", "setting-spacing SOC/a.soc:2", "MT_KEG\t", TRUE },
  { SOC "Freeslot\n«OBJ¦MT»_KEG\n", "setting-value SOC/a.soc:2", "OBJ_KEG" },
  { SOC "Freeslot\nsfx_«chime¦bell»\n|DSBELL=@ogg", "sound-missing SOC/a.soc:2", "sfx_chime" },

  { OBJECT "«Raduis¦Radius» = 1\n", "setting-unknown SOC/a.soc:6", "Raduis", TRUE },
  { OBJECT "Radius«=¦ = »1\nHeight = 1\n", "setting-spacing SOC/a.soc:6", "Radius=", TRUE },
  { OBJECT "Flags = MF_SOLID« + ¦+»MF_BOSS\n", "setting-spacing SOC/a.soc:6", "MF_SOLID + MF_BOSS", TRUE },
  { OBJECT "Flags = MF_SOLID\\7C«MF_BOOS¦MF_BOSS»\r\n", "constant-unknown SOC/a.soc:6", "MF_BOOS", TRUE },
  { OBJECT "Radius = «1.5*FU¦3*FU/2»\n", "setting-value SOC/a.soc:6", "1.5*FU" },
  { OBJECT "Radius = 16«¦*»FRACUNIT\n", "setting-value SOC/a.soc:6", "16FRACUNIT" },
  { OBJECT "SeeSound = «DSJMUP¦dsjump»\n", "constant-unknown SOC/a.soc:6", "DSJMUP", TRUE },
  { OBJECT "SpawnState = «KEG¦s_keg»\n", "constant-unknown SOC/a.soc:6", "KEG" },
  { OBJECT "MapThingNum = «MT_KEG¦3900»\n", "setting-value SOC/a.soc:6", "MT_KEG" },
  { KEG "Object «KGE¦KEG»\n", "constant-unknown SOC/a.soc:5", "KGE", TRUE },
  { STATE "Next = «S_KEG2¦KEG»\n", "constant-unknown SOC/a.soc:6", "S_KEG2", TRUE },
  { STATE "Action = «A_Hpo¦A_Hop»\n|Lua/a.lua=function A_Hop() end", "constant-unknown SOC/a.soc:6", "A_Hpo", TRUE },
  { STATE "Action = «Nothing¦None»\n", "constant-unknown SOC/a.soc:6", "Nothing" },
  { STATE "SpriteName = «RNIG¦RING»\nSpriteFrame = A\n", "constant-unknown SOC/a.soc:6", "RNIG", TRUE },
  { STATE "SpriteName = RING\nSpriteFrame = «C¦B»\n", "frame-missing SOC/a.soc:7", "C" },
  { STATE "SpriteName = RING\nSpriteFrame = C\nDuration = «1¦0»\n", "frame-missing SOC/a.soc:7", "C" },
  { STATE "SpriteName = RING\nSpriteFrame = FF_ANIMATE+A\nVar1 = «2¦1»\n", "frame-missing SOC/a.soc:7", "FF_ANIMATE+A" },
  { STATE "Next = «S_FRIEDEGG¦S_FRIDEEGG»\n|Lua/a.lua=freeslot('S_FRIDEEGG') for i = 1, 2 do freeslot('S_' .. i) end",
    "constant-unknown SOC/a.soc:6", "S_FRIEDEGG", TRUE },
  { SOC "«¦Freeslot\nS_LATE\n\n»State S_RING\nNext = S_LATE\n«\nFreeslot\nS_LATE\n¦»", "declared-too-late SOC/a.soc:2", "S_LATE" },
  { SOC "State S_RING\nNext = S_LATE\n|«SOC/b.soc=Freeslot\nS_LATE\n¦Lua/b.lua=freeslot('S_LATE')»",
    "declared-too-late SOC/a.soc:2", "S_LATE" },
  { SOC "Sound sfx_thok\nFlags = «SF_X2AWAYSOUND¦64»\n", "setting-value SOC/a.soc:2", "SF_X2AWAYSOUND" },
  { SOC "HudItem «HUD_RIGNS¦RINGS»\nX = 1\n", "constant-unknown SOC/a.soc:1", "HUD_RIGNS", TRUE },
  { SOC "SkinColor SKINCOLOR_RED\nChatColor = «v_redmap¦V_REDMAP»\n", "constant-unknown SOC/a.soc:2", "v_redmap", TRUE },
  { SOC "SkinColor RED\nAccessible = «true¦TRUE»\n", "setting-value SOC/a.soc:2", "true", TRUE },
  { SOC "SkinColor RED\nName = «Blue¦Red»\n", "setting-value SOC/a.soc:2", "Blue" },
  { SOC "SpriteInfo RING\nFrame A\nXPivot = 1\n\nFrame «?¦B»\nYPivot = 1\n", "setting-value SOC/a.soc:5", "?" },
  { SOC "Sprite2Info WALK\n«Skin = metalsonic\n¦»", "declared-too-late SOC/a.soc:2", "metalsonic" },
  { SOC "SpriteInfo RING\nFrame A\n«RotAxis¦XPivot» = 1\nState S_RING\nVar1 = 1\n", "setting-deprecated SOC/a.soc:3", "RotAxis = 1" },

  { LEVEL "NoZone«=¦ = »true\n", "setting-spacing SOC/a.soc:3", "NoZone=", TRUE },
  { LEVEL "Act =«¦ »12\n", "setting-spacing SOC/a.soc:3", "Act =", TRUE },
  { LEVEL "« ¦»Act = 1\n", "setting-spacing SOC/a.soc:3", " Act = ", TRUE },
  { LEVEL "Act = «100¦99»\n", "setting-value SOC/a.soc:3", "100" },
  { LEVEL "Act = «two¦2»\n", "setting-value SOC/a.soc:3", "two" },
  { LEVEL "Countdown = «5*60¦300»\n", "setting-value SOC/a.soc:3", "5*60" },
  { LEVEL "NoZone = «On¦Yes»\n", "setting-value SOC/a.soc:3", "On", TRUE },
  { LEVEL "Gravity = «FRACUNIT/2¦0.5»\n", "setting-value SOC/a.soc:3", "FRACUNIT/2" },
  { LEVEL "BonusType = «Bos¦Boss»\n", "setting-value SOC/a.soc:3", "Bos", TRUE },
  { LEVEL "Grades«9¦8» = 1 2 3 4 5 6\n", "setting-unknown SOC/a.soc:3", "Grades9" },
  { LEVEL "Lua.«1st¦first» = 1\n", "setting-unknown SOC/a.soc:3", "Lua.1st" },
  { LEVEL "LevelName = ^2" TEN TEN "«!¦»\n", "setting-too-long SOC/a.soc:3", "^2" TEN TEN "!" },
  { LEVEL "«MusicSlot¦MusicTrack» = 1\n", "setting-deprecated SOC/a.soc:3", "MusicSlot = 1" },
  { LEVEL "TypeOfLevel = Race,« ¦»Co-op\n", "setting-spacing SOC/a.soc:3", " Co-op", TRUE },
  { LEVEL "TypeOfLevel = «TOL_¦»Race\n", "setting-value SOC/a.soc:3", "TOL_Race", TRUE },
  { LEVEL "TypeOfLevel = SP,«Glof¦Golf»\n|Lua/a.lua=freeslot('TOL_GOLF')", "constant-unknown SOC/a.soc:3", "Glof", TRUE },
  { LEVEL "TypeOfLevel = «¦Race»\n", "setting-fatal SOC/a.soc:3", "TypeOfLevel = " },
  { LEVEL "FlickyList = MT_RING,«Rabit¦Rabbit»\n", "setting-value SOC/a.soc:3", "Rabit", TRUE },
  { LEVEL "NextLevel = «A2¦1»\n", "map-missing SOC/a.soc:3", "A2" },
  { LEVEL "NextLevel = «MAP¦»01\n", "setting-fatal SOC/a.soc:3", "MAP01", TRUE },
  { LEVEL "NextLevel = Title« ¦»# the end\n", "setting-fatal SOC/a.soc:3", "Title ", TRUE },
  { LEVEL "MusicInter = GFZ1« ¦»# again\n", "setting-spacing SOC/a.soc:3", "GFZ1 ", TRUE },
  { LEVEL "MusicInter = «O_¦»CAVE\n|O_CAVE=@ogg", "music-missing SOC/a.soc:3", "O_CAVE", TRUE },
  { LEVEL "MusicInter = «O_¦»CAVERN\n|O_CAVERN=@ogg", "setting-too-long SOC/a.soc:3", "O_CAVERN", TRUE },
  { MAP SOC "Level A1\nAct = 1\n|O_«OTHER¦MAPA1M»=@ogg", "music-missing SOC/a.soc:1", "A1" },
  { MAP SOC "Level «A1¦A2»\nMusic = GONE\n", "music-missing SOC/a.soc:2", "GONE" },
  { MAP SOC "Level A1\nMusic = GONE\n«¦\nLevel A1\nMusic = None\n»", "music-missing SOC/a.soc:2", "GONE" },
  { SOC "Level «MAP¦»01\nMusic = GFZ1\n", "setting-value SOC/a.soc:1", "MAP01", TRUE },
  { LEVEL "SkyNum = «2¦1»\n", "texture-missing SOC/a.soc:3", "2" },
  { LEVEL "Palette = 7\n|PAL0006=@palette|CLM«0007¦0006»=@raw 8192", "palette-missing SOC/a.soc:3", "7" },
  { LEVEL "Palette = 7\n|PAL0006=@palette|CLM0006=@raw «256¦8192»", "colormap-size SOC/a.soc:3", "7" },
  { LEVEL "InterScreen = «BACKDORP¦BACKDROP»\n|BACKDROP=@png", "graphic-missing SOC/a.soc:3", "BACKDORP", TRUE },
  { LEVEL "ForceCharacter = «metlasonic¦MetalSonic»\n", "skin-missing SOC/a.soc:3", "metlasonic", TRUE },
  { LEVEL "ScriptName = setup\n«¦ScriptIsFile = true\n»", "lump-missing SOC/a.soc:3", "setup" },
  { LEVEL "RunSOC = MOON\n|MOON.txt=Object MT_RING\n«Wieght¦Mass» = 1\n", "setting-unknown MOON.txt:2", "Wieght" },

  { SOC "Character\nSkinName = metalsonic«&tails¦»\n", "skin-missing SOC/a.soc:2", "tails" },
  { SOC "«¦# Mine\n»Character\n«# Mine\n¦»SkinName = metalsonic\n", "soc-stray-line SOC/a.soc:2", "#" },
  { SOC "Character\nPlayerText = Hi«¦\n»#\n«Status = 1\n¦»", "soc-stray-line SOC/a.soc:2", "PlayerText" },
  { SOC "Character\nPlayerText = Hi\n«¦#»", "setting-fatal SOC/a.soc:2", "PlayerText" },
  { SOC "Character\nPlayerText = Hi\n" HUNDRED HUNDRED HUNDRED HUNDRED "«" HUNDRED "¦»\n#\n", "soc-stray-line SOC/a.soc:2", "PlayerText" },
  { SOC "Cutscene 1\nNumScenes «= ¦»1\nScene 1\nPic8Duration = 5\n", "setting-spacing SOC/a.soc:2", "NumScenes" },
  { SOC "Cutscene 1\nScene 1\nSceneText = a\n#\n«¦Scene 2\n»TextXPos = 5\nTextYPos = 5\n", "soc-stray-line SOC/a.soc:5", "TextXPos" },
  { SOC "Prompt 1\nPage 1\nName = Big« ¦_»Bob\n", "setting-spacing SOC/a.soc:3", "Big Bob", TRUE },
  { SOC "GameType Golf Match\nRace = 1\n\nGameType Other\nRankingType = GT_GOLF«¦MATCH»\n", "constant-unknown SOC/a.soc:5", "GT_GOLF" },
  { SOC "MainCfg\nGameData = «gamedata¦keg».dat\n", "setting-fatal SOC/a.soc:2", "gamedata.dat" },
  { SOC "Wipes\n«Level¦Credits»_ToBlack = -1\n", "setting-value SOC/a.soc:2", "-1" },
  { SAVED "Emblem «513¦512»\nMapNum = 1\n", "setting-value SOC/a.soc:4", "513" },
  { SAVED "Unlockable 1\nVar = A1\nType = «Warp¦LevelSelect»\n", "map-missing SOC/a.soc:5", "A1" },
  { SAVED "ConditionSet 1\nCondition2 = «MapBeatne¦MapBeaten» 1\n", "setting-value SOC/a.soc:5", "MapBeatne", TRUE },
  { SAVED "ConditionSet 1\nCondition1 = MapTime 1«¦ 350»\n", "setting-value SOC/a.soc:5", "MapTime" },
};

static const Case other_cases[] = {
  { OTTER "«runsped¦runspeed» = 20*FRACUNIT\n" FRAMES, "setting-unknown Otter/S_SKIN:2", "runsped", TRUE },
  { OTTER "flags = SF_SUPER« + ¦+»SF_HIRES\n" FRAMES, "setting-spacing Otter/S_SKIN:2", "+" },
  { OTTER "ability = «ca_fly¦CA_FLY»\n" FRAMES, "constant-unknown Otter/S_SKIN:2", "ca_fly", TRUE },
  { OTTER "followitem = MT_PAL\n" FRAMES "«¦|SOC/a.soc=Freeslot\nMT_PAL\n»", "constant-unknown Otter/S_SKIN:2", "MT_PAL" },
  { OTTER "prefcolor = «SKINCOLOR_RED¦red»\n" FRAMES, "colour-missing Otter/S_SKIN:2", "SKINCOLOR_RED", TRUE },
  { OTTER "prefcolor = «Sutdio¦Studio»\n" FRAMES "|SOC/a.soc=Freeslot\nSKINCOLOR_S\n\nColor S\nName = Studio\n",
    "colour-missing Otter/S_SKIN:2", "Sutdio", TRUE },
  { OTTER "supercolor = «Sliver¦Silver»\n" FRAMES, "colour-missing Otter/S_SKIN:2", "Sliver" },
  { OTTER "sfx_jump = «DSHOP¦sfx_thok»\n" FRAMES, "sound-missing Otter/S_SKIN:2", "DSHOP" },
  { OTTER "DSJUMP = «¦DS»THOK\n" FRAMES, "setting-value Otter/S_SKIN:2", "THOK" },
  { "P_SKIN=name = «metal¦metalsonic3000»\nfollowitem = «0¦MT_THEIRS»\n", "skin-missing P_SKIN:1", "metal", TRUE },

  { "MUSICDEF=Lump GFZ1\n«Author¦Authors» = Me\n", "setting-unknown MUSICDEF:2", "Author", TRUE },
  { "MUSICDEF=Lump «GZF1¦gfz1»\nTitle = A\n", "music-missing MUSICDEF:1", "GZF1", TRUE },

  { "SPRTINFO=Sprite «SPR_¦»RING { Frame A { XPivot 1 } }", "sprtinfo-unknown-name SPRTINFO:1", "SPR_RING", TRUE },
  { "SPR_RING.txt=\nSprite «RNIG¦ring» { }", "sprtinfo-unknown-name SPR_RING.txt:2", "RNIG", TRUE },
  { "SPRTINFO=Sprite2 «RUN¦RUN_» { }", "sprtinfo-unknown-name SPRTINFO:1", "RUN", TRUE },
  { "SPRTINFO=Sprite2 WALK { Skin «otter¦metalsonic» }", "sprtinfo-unknown-name SPRTINFO:1", "otter" },
  { "SPRTINFO=Sprite2 WALK { «¦Skin metalsonic» Frame A { } }", "sprtinfo-syntax SPRTINFO:1", "Frame" },
  { "SPRTINFO=Sprite RING { Frame «AB¦A» { } }", "sprtinfo-syntax SPRTINFO:1", "AB" },
  { "SPRTINFO=Sprite RING {\nFrame A { }«¦ }»", "sprtinfo-syntax SPRTINFO:2", "}" },
  { "SPRTINFO=Sprite RING { Frame A { «XPivit¦XPivot» = 3 } }", "setting-unknown SPRTINFO:1", "XPivit", TRUE },

  { "TRNSLATE=A = \"0:1=2:3\",\n\"4:«256¦255»=#[1,2,3]\"", "trnslate-syntax TRNSLATE:2", "256" },
  { "TRNSLATE=A = \"0:1=[1,2,3«¦,»]:[4,5,6]\"", "trnslate-syntax TRNSLATE:1", "]" },
  { "TRNSLATE=A «¦=» \"0:1=%[0.5,1,1]:[2,2,2]\" // a", "trnslate-syntax TRNSLATE:1", "0:1=%[0.5,1,1]:[2,2,2]" },
  { "TRNSLATE=A = \"0:1=2:3\"«¦,» \"2:3=@5[1,2,3]\"", "trnslate-syntax TRNSLATE:1", "2:3=@5[1,2,3]" },
  { "TRNSLATE=A : «Invret¦Invert» = \"0:1=2:3\"", "translation-missing TRNSLATE:1", "Invret", TRUE },
  { "TRNSLATE=Dusk = \"0:1=2:3\"\nA : «DUSK¦Dusk» = \"0:1=2:3\"", "translation-missing TRNSLATE:2", "DUSK", TRUE },
  { "TRNSLATE=A «: B¦» = \"0:1=2:3\"\nB = \"0:1=2:3\"", "declared-too-late TRNSLATE:1", "B" },

  { "TEXTURES=Texture A, 1, 1 { Patch «PLNAK¦plank», 0, 0 }\n|Patches/PLANK=@png", "patch-missing TEXTURES:1", "PLNAK", TRUE },
  { "TEXTURES=Texture A, 1, 1 { Patch MUD, 0, 0 }\n|Flats/MUD=@raw 4096«¦|Patches/MUD=@png»", "patch-missing TEXTURES:1", "MUD" },
  { DRIPS "ANIMDEFS=Texture DRIP1 Range «DRIP3¦DRIP2» Tics 1\n", "animdefs-range ANIMDEFS:1", "DRIP3" },
  { DRIPS "ANIMDEFS=Flat DRIP1 Range «ROCK¦DRIP2» Tics 1\n", "animdefs-range ANIMDEFS:1", "ROCK" },
  { "ANIMDEFS=Texture MOSS Range «GONE¦ROCK» Tics 1\n", "texture-missing ANIMDEFS:1", "GONE" },
  { DRIPS "ANIMDEFS=Texture «DIRP1¦DRIP1» Range DRIP2 Tics 1\n", "texture-missing ANIMDEFS:1", "DIRP1", TRUE },
  { DRIPS "ANIMDEFS=Texture «ROCK¦DRIP1» Range DRIP2 Tics 1\n", "animdefs-across-files ANIMDEFS:1", "ROCK" },
  { DRIPS "ANIMDEFS=Texture DRIP1 Range DRIP2 Tics «0¦1»\n", "animdefs-no-tics ANIMDEFS:1", "0" },
  { "Textures/FALL1=@png«¦|Textures/FALL3=@png»", "animdefs-range Textures/FALL1", "" },
  { "Textures/FALL1=@png|Textures/OWN=@png«¦|ANIMDEFS=Texture FALL1 Range OWN Tics 1\n»", "animdefs-range Textures/FALL1", "" },
  { "Textures/FALL«3¦2»=@png", "animdefs-across-files Textures/FALL3", "" },
};
// clang-format on

static AcList *
make_twin (const char *lumps, gboolean is_wrong)
{
  g_autoptr (GRegex) choice = g_regex_new ("«(.*?)¦(.*?)»", G_REGEX_DOTALL, 0, NULL);
  g_autofree char *chosen =
      g_regex_replace (choice, lumps, -1, 0, is_wrong ? "\\1" : "\\2", 0, NULL);

  return ac_test_addon ("zip", chosen);
}

static AcReport *
check_over_base (AcList *list)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcList) files = ac_test_addon ("zip", BASE);
  g_autoptr (AcStack) base = ac_stack_new (&game->naming);

  ac_stack_push (base, files);
  return ac_check (list, &(AcCheckOptions){ game, .base = base }, NULL, NULL);
}

static void
expect_findings (const AcReport *report, const char *expected, const char *lumps)
{
  if (g_str_equal (ac_test_findings (report), expected))
    return;
  g_printerr ("“%s” and not “%s” for %s\n", ac_test_findings (report), expected, lumps);
  g_test_fail ();
}

static void
run_case (const Case *item)
{
  g_autoptr (AcList) wrong = make_twin (item->lumps, TRUE);
  g_autoptr (AcList) right = make_twin (item->lumps, FALSE);
  g_autoptr (AcReport) report = check_over_base (wrong);
  g_autoptr (AcReport) clean = check_over_base (right);
  g_autoptr (GBytes) text = NULL;
  g_autofree char *marked = NULL;
  const AcFinding *finding;

  expect_findings (clean, "", item->lumps);
  expect_findings (report, item->finding, item->lumps);
  if (report->findings->len != 1)
    return;
  finding = ac_report_at (report, 0);
  text = ac_blob_read (wrong->entries[finding->index]->blob, NULL);
  marked = g_strndup ((const char *) g_bytes_get_data (text, NULL) + finding->span.start,
                      finding->span.end - finding->span.start);
  g_assert_cmpstr (marked, ==, item->marked);
  if (item->suggests)
    {
      g_autoptr (AcList) taken = ac_report_take_suggestion (report, finding, wrong, NULL);
      g_autoptr (AcReport) after = check_over_base (taken != NULL ? taken : wrong);

      expect_findings (after, "", item->lumps);
    }
}

static void
test_soc (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (soc_cases); i++)
    run_case (&soc_cases[i]);
}

static void
test_others (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (other_cases); i++)
    run_case (&other_cases[i]);
}

static void
test_patch_is_an_error_when_drawn (void)
{
  g_autoptr (AcList) list = ac_test_addon (
      "zip", LEVEL
      "SkyNum = 2\n|TEXTURES=Texture SKY2, 1, 1 { Patch A, 0, 0 }\nTexture SKY3, 1, 1 { Patch B, 0, 0 }\n");
  g_autoptr (AcReport) report = check_over_base (list);

  g_assert_cmpstr (ac_test_findings (report), ==,
                   "patch-missing TEXTURES:1, patch-missing TEXTURES:2");
  g_assert_cmpuint (report->n_errors, ==, 1);
}

static void
test_without_the_game (void)
{
  g_autoptr (AcList) list = ac_test_addon (
      "zip",
      LEVEL "SkyNum = 2\nPalette = 3\nNextLevel = 2\nForceCharacter = amy\nWieght = 1\n"
            "|TEXTURES=Texture A, 1, 1 { Patch ROCK, 0, 0 }\n|ANIMDEFS=Flat A1 Range A2 Tics 1\n");
  g_autoptr (AcReport) report = ac_test_check (list, "srb2");
  g_autoptr (AcReport) kart = ac_test_check (list, "kart");

  g_assert_cmpstr (ac_test_findings (report), ==, "setting-unknown SOC/a.soc:7");
  g_assert_nonnull (strstr (ac_test_findings (kart), "setting-unknown SOC/a.soc:7"));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/definitions/soc", test_soc);
  g_test_add_func ("/definitions/others", test_others);
  g_test_add_func ("/definitions/patch-is-an-error-when-drawn", test_patch_is_an_error_when_drawn);
  g_test_add_func ("/definitions/without-the-game", test_without_the_game);
  return g_test_run ();
}
