/* What an editor asks about a half-typed text, directly and through the language server. */
#include "fuzz-targets.h"

#include "ac-test.h"
#include "lsp/lsp-json.h"
#include "lsp/lsp-server.h"
#include "script/ac-nesting.h"
#include "script/ac-states.h"

#define PLACES 4

static void
assert_within (AcSpan span, gsize size)
{
  g_assert_true (span.start <= span.end && span.end <= size);
}

static void
ask_at (AcDraft *draft, const AcLanguage *language, GBytes *text, gsize at)
{
  gsize size = g_bytes_get_size (text), typed;
  g_autoptr (GArray) suggestions = ac_draft_complete (draft, at, TRUE, &typed);
  g_autoptr (AcHover) hover = ac_draft_get_hover (draft, at);
  g_autoptr (AcHover) signature = ac_draft_get_signature (draft, at);
  g_autoptr (GArray) definitions = ac_draft_find_definitions (draft, at, NULL);
  g_autoptr (GArray) references = ac_draft_find_references (draft, at, TRUE);
  g_autoptr (GArray) edits = ac_draft_rename (draft, at, "other", NULL);
  g_autoptr (AcShots) around = ac_draft_find_shots_around (draft, at);
  g_autoptr (AcShots) named = ac_draft_find_shots_of (draft, at);
  g_autofree char *indent = ac_nesting_dup_indent (language, text, at, "\t");
  AcSpan pair[2] = { { 0 } };

  ac_nesting_find_match (language, text, at, pair);
  assert_within (pair[0], size);
  assert_within (pair[1], size);
  g_assert_true (typed <= at && suggestions->len <= AC_MAX_SUGGESTIONS);
  g_assert_true (indent == NULL || indent[strspn (indent, " \t")] == '\0');
  g_assert_true (definitions == NULL || definitions->len > 0);
  g_assert_true (edits == NULL || edits->len == references->len);
  g_assert_true (named == NULL || named->shots->len <= AC_MAX_SHOTS);
  g_assert_true (around == NULL || around->extent.end <= size);
  g_assert_true (hover == NULL || g_utf8_validate (hover->signature, -1, NULL));
  for (guint i = 0; signature != NULL && i < signature->parameters->len; i++)
    assert_within (g_array_index (signature->parameters, AcSpan, i), strlen (signature->signature));
}

/* Its first byte picks the language. */
void
fuzz_run_draft (GBytes *input)
{
  static const char *const names[] = { "Lua/a.lua", "SOC/a",    "S_SKIN",   "TEXTURES",
                                       "ANIMDEFS",  "MUSICDEF", "SPRTINFO", "TRNSLATE" };
  const AcGame *game = ac_game_find ("srb2");
  gsize size;
  const char *data = ac_text_get_data (input, &size);
  g_autoptr (GBytes) text = size > 0 ? g_bytes_new (data + 1, --size) : g_bytes_ref (input);
  g_autoptr (AcList) list =
      ac_test_list ("zip", names[size > 0 ? (guint8) data[0] % G_N_ELEMENTS (names) : 0], "",
                    "Sprites/GEMSA0", "a picture", NULL);
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  const AcLanguage *language = ac_language_find (list, 0);
  g_autoptr (AcDraft) draft = ac_draft_new (game, stack, list->entries[0]->id, language, text);
  g_autoptr (GArray) outline = ac_draft_get_outline (draft);

  for (guint i = 0; i < outline->len; i++)
    assert_within (g_array_index (outline, AcOutlineItem, i).symbol->extent, size);
  for (guint i = 1; i <= PLACES; i++)
    ask_at (draft, language, text, size * i / PLACES);
}

void
fuzz_seed_drafts (GPtrArray *seeds)
{
  static const char *const texts[] = {
    "0local t = {n = 1}\nfunction t:go(a, ...) if a then P_SpawnMobj(a.x, self.n, MT_RING) end end",
    "0states[S_A] = {SPR_GEMS, A|FF_ANIMATE, TICRATE/2, nil, 1, 2, S_A} mobjinfo[MT_A] = {1, S_A}",
    "0rawset(_G, 'G', {}) addHook('PlayerThink', function(p) G.x = p.mo.",
    "1Freeslot\nS_A\n\nState S_A\nSpriteName = GEMS\nDuration = 2*TICRATE\nNext = A\n",
    "2name = a\nprefcolor = Red\nflags = SF_",
    "3Texture A, 1, 1 { Patch B, 0, 0 }",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_ptr_array_add (seeds, ac_test_blob (texts[i]));
}

/* Whatever comes in, each message that goes out is whole, and is JSON. */
static void
check_message (const char *data, gsize size, gpointer user_data)
{
  const char *content = strstr (data, "\r\n\r\n") + 4;
  g_autoptr (GBytes) bytes = g_bytes_new (content, data + size - content);
  g_autoptr (AcJson) message = ac_json_parse (bytes, NULL);

  g_assert_cmpuint (g_ascii_strtoull (data + strlen ("Content-Length: "), NULL, 10), ==,
                    data + size - content);
  g_assert_cmpstr (ac_json_get_string (message, "jsonrpc"), ==, "2.0");
}

static void
feed_message (LspServer *server, const char *content, gsize size)
{
  g_autofree char *header = g_strdup_printf ("Content-Length: %" G_GSIZE_FORMAT "\r\n\r\n", size);

  lsp_server_feed (server, header, strlen (header));
  lsp_server_feed (server, content, size);
}

/* Each line is a message, and then all of it is taken as it comes. The server is initialized
 * first, so that no mutation can name a folder for it to read. */
void
fuzz_run_lsp (GBytes *input)
{
  static const char start[] =
      "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{\"capabilities\":"
      "{\"textDocument\":{\"codeAction\":{\"codeActionLiteralSupport\":{}}}}}}";
  LspOptions options = { ac_game_find ("srb2"), (char *[]){ NULL } };
  LspServer *server = lsp_server_new (&options, check_message, NULL);
  gsize size;
  const char *data = ac_text_get_data (input, &size);

  feed_message (server, start, strlen (start));
  for (gsize at = 0, length; at < size; at += length + 1)
    {
      const char *end = memchr (data + at, '\n', size - at);

      length = end != NULL ? (gsize) (end - data) - at : size - at;
      feed_message (server, data + at, length);
    }
  lsp_server_feed (server, data, size);
  lsp_server_free (server);
}

void
fuzz_seed_lsp (GPtrArray *seeds)
{
  static const char *const methods[] = { "completion", "hover",  "signatureHelp",  "definition",
                                         "references", "rename", "documentSymbol", "codeAction" };

  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'jsonrpc':'2.0','method':'textDocument/didOpen','params':{'textDocument':{'uri':'a:/a.lua','text':'local n = abs(n) -- \\ud83d\\ude00\\r\\nf(MT_RNG)'}}}\n"
          "{'jsonrpc':'2.0','method':'textDocument/didChange','params':{'textDocument':{'uri':'a:/a.lua'},'contentChanges':[{'text':'x','range':{'start':{'line':1,'character':0},'end':{'line':1,'character':1}}}]}}\n"
          "{'jsonrpc':'2.0','id':1,'method':'textDocument/%s','params':{'textDocument':{'uri':'a:/a.lua'},'newName':'m','position':{'line':0,'character':%d},'context':{'diagnostics':[1]},'range':{'start':{'line':1,'character':0},'end':{'line':1,'character':5}}}}\n",
          methods[i], i == 2 ? 14 : 7);

      g_ptr_array_add (seeds, ac_test_blob (g_strdelimit (text, "'", '"')));
    }
  g_ptr_array_add (seeds,
                   ac_test_blob ("Content-Length: 2\r\nContent-Type: a; charset=utf8\r\n\r\n[]"));
}
