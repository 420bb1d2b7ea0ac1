/* bench-scripts: how soon the window and `lump lsp` answer about a script of 5,000 lines, in an
 * add-on of 50,000. Each question follows a key, so nothing about the text is known yet. The lines
 * that start with | are a Markdown table. */
#include "features/text/ls-text-view.h"
#include "ls-test.h"
#include "model/ac-name.h"

#define ROUNDS 9
#define SCRIPTS 46
#define LINES_PER_OBJECT 20
#define TYPED "Lua/00.lua"
/* The first line of that script, on which all is asked. */
#define FIRST_LINE "Drones.chase900(consoleplayer.mo.mom, MT_DRONE900)\n"
#define IN_FIELD 36
#define IN_FREESLOT 42
#define REST_MS 900

static const char object_text[] =
    "freeslot(\"MT_DRONE@\", \"S_DRONE@\")\n"
    "states[S_DRONE@] = {sprite = SPR_NULL, frame = A, tics = 4, nextstate = S_DRONE@}\n"
    "mobjinfo[MT_DRONE@] = {spawnstate = S_DRONE@, radius = 16*FRACUNIT, flags = MF_NOGRAVITY}\n"
    "-- Finds the nearest player.\n"
    "function Drones.chase@(mo, reach)\n"
    "\tlocal best = nil\n"
    "\tfor player in players.iterate do\n"
    "\t\tlocal distance = R_PointToDist2(mo.x, mo.y, player.mo.x, player.mo.y)\n"
    "\t\tif player.mo.valid and distance < reach then\n"
    "\t\t\tbest, reach = player.mo, distance\n"
    "\t\tend\n"
    "\tend\n"
    "\treturn best\n"
    "end\n"
    "addHook(\"MobjThinker\", function(mo)\n"
    "\tmo.target = Drones.chase@(mo, 512*FRACUNIT)\n"
    "\tif mo.target and leveltime % TICRATE == 0 then\n"
    "\t\tP_SpawnMobjFromMobj(mo, 0, 0, mo.height, MT_FLINGRING).momz = 4*mo.scale\n"
    "\tend\n"
    "end, MT_DRONE@)\n";

typedef enum
{
  COMPLETION,
  HOVER,
  DEFINITION,
  FINDINGS,
  N_QUESTIONS
} Question;

static char *
write_add_on (void)
{
  char *typed = NULL;
  guint object = 0;

  for (guint script = 0; script < SCRIPTS; script++)
    {
      g_autofree char *name = g_strdup_printf ("mod/Lua/%02u.lua", script);
      GString *text = g_string_new (
          script == 0 ? "local function first() " FIRST_LINE "end rawset(_G, 'Drones', {})\n" : "");

      for (guint lines = 0; lines < (script == 0 ? 5000 : 1000); lines += LINES_PER_OBJECT)
        {
          g_autofree char *number = g_strdup_printf ("%u", object++);

          g_string_replace (g_string_append (text, object_text), "@", number, 0);
        }
      ac_test_write (name, text->str, (gssize) text->len);
      if (script == 0)
        typed = g_strdup (text->str);
      g_string_free (text, TRUE);
    }
  return typed;
}

#define COLUMN(offset) ((int) strlen ("local function first() ") + (offset))

/* In milliseconds. */
typedef struct
{
  double processor;
  double clock;
} Time;

static Time
since (Time start, double processor)
{
  return (Time){ processor - start.processor,
                 (double) g_get_monotonic_time () / 1e3 - start.clock };
}

static double
read_clock (clockid_t id)
{
  struct timespec now;

  clock_gettime (id, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static gboolean
is_underlined (GtkTextBuffer *buffer)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (buffer, &iter, COLUMN (IN_FREESLOT));
  return gtk_text_iter_has_tag (
             &iter, gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "error"))
         || gtk_text_iter_has_tag (
             &iter, gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "warning"));
}

static void
type_at (GtkTextBuffer *buffer, int column, const char *text)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (buffer, &iter, column);
  gtk_text_buffer_insert (buffer, &iter, text, -1);
}

static Time
ask_window (Question question)
{
  GtkWidget *view;
  GtkTextBuffer *buffer;
  gsize column = COLUMN (question == COMPLETION ? IN_FIELD
                         : question == FINDINGS ? 0
                                                : IN_FREESLOT);
  Time start, took;

  ls_test_select (TYPED);
  view = ls_test_find_type (NULL, LS_TYPE_TEXT_VIEW);
  buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  gtk_widget_grab_focus (view);
  type_at (buffer, COLUMN (strlen (FIRST_LINE) - 1), " ");
  ls_text_buffer_select (LS_TEXT_BUFFER (buffer), column, column);
  ls_test_pass_time (REST_MS);
  ls_test_idle ();

  start = since ((Time){ 0 }, read_clock (CLOCK_PROCESS_CPUTIME_ID));
  if (question == FINDINGS)
    type_at (buffer, COLUMN (IN_FREESLOT), "X");
  else
    gtk_widget_activate_action (view,
                                question == COMPLETION ? "text.complete"
                                : question == HOVER    ? "text.explain"
                                                       : "text.follow",
                                NULL);
  while (question == COMPLETION ? ls_test_find_text (view, "momx") == NULL
         : question == HOVER ? ls_test_find_id (ls_tab_get_viewer (ls_test_tab ()), "hover") == NULL
         : question == FINDINGS
             ? !is_underlined (buffer)
             : g_str_equal (ls_tab_get_context (ls_test_tab ())->entry->name, TYPED))
    g_main_context_iteration (NULL, TRUE);
  took = since (start, read_clock (CLOCK_PROCESS_CPUTIME_ID));

  gtk_source_completion_hide (gtk_source_view_get_completion (GTK_SOURCE_VIEW (view)));
  ls_test_idle ();
  if (question == FINDINGS)
    ls_test_action ("undo");
  return took;
}

static GSubprocess *server;
static GOutputStream *to_server;
static GDataInputStream *from_server;

/* In `json`, ' stands for "; in `text`, which takes the place of its one $, for itself. */
static void
send_json (const char *json, const char *text)
{
  g_autoptr (GString) content = g_string_new (json);
  g_autoptr (GString) quoted = g_string_new (NULL);

  g_strdelimit (content->str, "'", '"');
  ac_json_append_string (quoted, text);
  g_string_replace (content, "$", quoted->str, 1);
  g_assert_true (g_output_stream_printf (to_server, NULL, NULL, NULL,
                                         "Content-Length: %" G_GSIZE_FORMAT "\r\n\r\n%s",
                                         content->len, content->str));
}

static void
wait_for_message (const char *part)
{
  for (gboolean found = FALSE; !found;)
    {
      g_autofree char *header = g_data_input_stream_read_line (from_server, NULL, NULL, NULL);
      gsize size = g_ascii_strtoull (strchr (header, ' '), NULL, 10) + strlen ("\r\n");
      g_autofree char *json = g_malloc0 (size + 1);

      g_assert_true (
          g_input_stream_read_all (G_INPUT_STREAM (from_server), json, size, NULL, NULL, NULL));
      found = strstr (json, part) != NULL;
    }
}

static void
change_on_server (const char *uri, int column, int deleted, const char *text)
{
  static int version;
  g_autofree char *json = g_strdup_printf (
      "{'jsonrpc':'2.0','method':'textDocument/didChange','params':{'textDocument':{'uri':'%s','version':%d},"
      "'contentChanges':[{'text':$,'range':{'start':{'line':0,'character':%d},'end':{'line':0,'character':%d}}}]}}",
      uri, ++version, column, column + deleted);

  send_json (json, text);
}

/* The server answers on its main thread, while another checks the same key. */
static double
read_server_clock (Question question)
{
  const char *pid = g_subprocess_get_identifier (server);
  g_autofree char *path = g_build_filename ("/proc", pid, "schedstat", NULL), *figures = NULL;
  clockid_t all;

  g_assert_cmpint (clock_getcpuclockid ((pid_t) g_ascii_strtoll (pid, NULL, 10), &all), ==, 0);
  g_assert_true (g_file_get_contents (path, &figures, NULL, NULL));
  return question == FINDINGS ? read_clock (all) : g_ascii_strtod (figures, NULL) / 1e6;
}

static Time
ask_server (const char *uri, Question question)
{
  static const char *const methods[][2] = { { "completion", "momx" },
                                            { "hover", "MT_DRONE900" },
                                            { "definition", "\"result\":[{" },
                                            { NULL, "MT_DXRONE900" } };
  g_autofree char *json = g_strdup_printf (
      "{'jsonrpc':'2.0','id':1,'method':'textDocument/%s','params':{'textDocument':{'uri':'%s'},'position':{'line':0,'character':%d}}}",
      methods[question][0] ?: "", uri, COLUMN (question == COMPLETION ? IN_FIELD : IN_FREESLOT));
  Time start, took;

  g_usleep (REST_MS * G_TIME_SPAN_MILLISECOND / 4);
  start = since ((Time){ 0 }, read_server_clock (question));
  if (question == FINDINGS)
    change_on_server (uri, COLUMN (IN_FREESLOT), 0, "X");
  else
    {
      change_on_server (uri, COLUMN (strlen (FIRST_LINE) - 1), 0, " ");
      send_json (json, "");
    }
  wait_for_message (methods[question][1]);
  took = since (start, 0);
  /* The kernel counts a thread's time once it sleeps. */
  g_usleep (G_TIME_SPAN_MILLISECOND);
  took.processor += read_server_clock (question);
  if (question == FINDINGS)
    change_on_server (uri, COLUMN (IN_FREESLOT), 1, "");
  return took;
}

static Time
best_of (Time a, Time b)
{
  return (Time){ MIN (a.processor, b.processor), MIN (a.clock, b.clock) };
}

static void
run (void)
{
  static const char *const rows[] = { "Completion", "Hover", "Go to definition",
                                      "Findings after a key" };
  g_autofree char *text = write_add_on ();
  g_autofree char *root = g_filename_to_uri (ac_test_path ("mod"), NULL, NULL);
  g_autofree char *uri = g_strconcat (root, "/" TYPED, NULL);
  g_autofree char *opening = g_strdup_printf (
      "{'jsonrpc':'2.0','method':'textDocument/didOpen','params':{'textDocument':{'uri':'%s','text':$}}}",
      uri);

  server = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                             "lump", "lsp", NULL);

  g_assert_nonnull (server);
  to_server = g_subprocess_get_stdin_pipe (server);
  from_server = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  send_json ("{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'rootUri':$}}", root);
  send_json (opening, text);
  wait_for_message ("publishDiagnostics");
  ls_test_open (ac_test_path ("mod"));

  printf ("| Processor / clock, ms | The window | `lump lsp` |\n|---|--:|--:|\n");
  for (Question question = 0; question < N_QUESTIONS; question++)
    {
      Time window = { G_MAXDOUBLE, G_MAXDOUBLE }, served = window;

      for (guint i = 0; i < ROUNDS; i++)
        window = best_of (window, ask_window (question));
      ls_test_pass_time (REST_MS);
      for (guint i = 0; i < ROUNDS; i++)
        served = best_of (served, ask_server (uri, question));
      printf ("| %s | %.0f / %.0f | %.0f / %.0f |\n", rows[question], window.processor,
              window.clock, served.processor, served.clock);
    }
  g_subprocess_force_exit (server);
  g_object_unref (from_server);
  g_object_unref (server);
}

int
main (int argc, char **argv)
{
  g_autofree char *program = g_find_program_in_path (argv[0]);
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *schemas = g_build_filename (folder, "..", "..", "data", NULL);

  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  (void) setvbuf (stdout, NULL, _IOLBF, 0);
  ls_test_init (&argc, &argv);
  ls_test_add ("/scripts", run);
  return ls_test_run ();
}
