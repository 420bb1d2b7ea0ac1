/* Add-ons written down in a few words, and what the checker says of them. */
#pragma once

#include "ac-test.h"
#include "check/ac-check.h"

/* A list in the format "zip" or "wad" from lumps apart by '|'. Each is NAME for an empty one,
 * NAME=TEXT, or NAME=@KIND with up to two numbers after it:
 *
 *   @patch SHADE WIDTH     a Doom picture
 *   @png SHADE WIDTH       with offsets; also @png-bare, @png-late and @png-cut
 *   @raw SIZE SHADE        bytes that are nothing in particular
 *   @zeros SIZE
 *   @start                 a binary map's thing, the first player's start
 *   @palette
 *   @ogg N                 as far as a signature tells
 *   @dmx RATE COUNT        a Doom sound with 32 samples
 *   @utf16                 a Lua statement
 *   @map, @zwad            a WAD that holds a map
 *   @wad LUMPS             a WAD of these lumps, apart by ','
 *
 * The lump "@binary" stands for all of a binary map's lumps, and "@udmf" for a UDMF map's, each in
 * the folder that comes before the '@'. */
AcList *ac_test_addon (const char *format, const char *lumps);
AcBlob *ac_test_content (const char *content);

AcReport *ac_test_check (AcList *list, const char *game);
/* "RULE PATH" for each finding, with ":LINE" where there is one, joined by ", ". Interned. */
const char *ac_test_findings (const AcReport *report);
