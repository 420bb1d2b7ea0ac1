/* Times `lump` against its peers, in turn, in the folder that holds the workloads, and prints a
 * Markdown table. Arguments choose jobs by name. */
#include <gio/gio.h>
#include <locale.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define MOST_COMMANDS 4
#define MOST_ROUNDS 25
#define FEWEST_ROUNDS 3
#define TIME_PER_ROW (6 * G_TIME_SPAN_SECOND)

/* In the commands, @ is the workload, and "in FOLDER:" is where to run. */
typedef struct
{
  const char *name;
  const char *workloads;
  const char *prepare;                     /* a shell command, before each run */
  const char *commands[MOST_COMMANDS + 1]; /* ours, then the peers */
  const char *product;                     /* a file or folder whose size counts */
} Job;

#define ALL "small lumps many textures"
#define FREEDOOM "/usr/share/games/doom/freedoom2.wad"

static const Job jobs[] = {
  { "pack",
    ALL,
    "rm -f out.zip",
    { "lump pack @ out.zip", "in @: zip -qrX6 ../out.zip .", "in @: 7zz a ../out.zip ." },
    "out.zip" },
  { "pack-best",
    "lumps",
    "rm -f out.zip",
    { "lump pack @ out.zip --level best", "in @: 7zz a -mx9 ../out.zip ." },
    "out.zip" },
  { "verify",
    ALL,
    NULL,
    { "lump verify @.pk3", "bsdtar -xOf @.pk3", "unzip -tq @.pk3", "7zz t @.pk3" } },
  { "extract",
    ALL,
    "rm -rf out && mkdir out",
    { "lump extract @.pk3 -C out", "bsdtar -xf @.pk3 -C out", "unzip -q @.pk3 -d out",
      "7zz x -oout @.pk3" } },
  { "ls", "small many", NULL, { "lump ls @.pk3", "unzip -Z1 @.pk3", "bsdtar -tf @.pk3" } },
  /* The copy replaces a file too, since freeing the old one is a good part of the time. */
  { "save",
    "lumps many textures",
    "cp @.pk3 out.zip && echo 'print(1)' > new.lua",
    { "lump add out.zip new.lua --path Lua/new.lua", "cp @.pk3 out.zip" } },
  { "save-zip",
    ALL,
    "cp @.pk3 out.zip && echo 'print(1)' > new.lua",
    { "lump add out.zip new.lua --path Lua/new.lua", "zip -q out.zip new.lua" } },
  { "check", "small lumps many", NULL, { "lump check --game srb2 @.pk3", "7zz t @.pk3" } },
  { "check", "pack", NULL, { "lump check --game srb2 --base game.pk3 @.pk3", "7zz t @.pk3" } },
  { "check", "scripts", NULL, { "lump check --game srb2 @", "luacheck -qqq --no-global @" } },
  { "refs-find",
    "pack",
    NULL,
    { "lump refs find --game srb2 --base game.pk3 @.pk3 STARTAN2", "7zz t @.pk3" } },
  { "refs-unused",
    "pack",
    NULL,
    { "lump refs unused --game srb2 --base game.pk3 @.pk3", "7zz t @.pk3" } },
  { "refs-rename",
    "pack",
    "rm -f whole.pk3 && cp @.pk3 out.zip",
    { "lump refs rename --game srb2 --base game.pk3 out.zip DOORTRAK NEWTRACK",
      "lump pack @ whole.pk3" } },
  { "map-replace",
    "pack",
    "cp @.pk3 out.pk3 && rm -f out.zip",
    { "lump map replace --game srb2 out.pk3 METAL STARTAN2", "lump pack @ out.zip" } },
  { "map-needs",
    "pack",
    NULL,
    { "lump map needs --game srb2 --base game.pk3 @.pk3 MAP07", "7zz t @.pk3" } },
  { "map-export",
    "pack",
    "rm -f level.pk3",
    { "lump map export --game srb2 --base game.pk3 @.pk3 MAP07 level.pk3 --playable",
      "7zz t @.pk3" } },
  { "map-import",
    "pack",
    "cp small.pk3 out.zip",
    { "lump map import --game srb2 --base game.pk3 out.zip @.pk3 --map MAP07", "7zz t @.pk3" } },
  { "png",
    "freedoom2",
    "rm -rf out && mkdir out && ln -sf " FREEDOOM " doom2.wad",
    { "lump extract " FREEDOOM " -C out --as image/png",
      "in out: /usr/games/deutex -doom2 .. -png -sprites -patches -graphics -flats -xtract" } },
  { "photos",
    "photos",
    "test -d photos || { mkdir photos; find textures -name '[a-z]*.tga' -o -name '[a-z]*.jpg' "
    "| sort | awk 'NR % 5 == 0' | xargs cp -n -t photos; ls photos >photos.txt; }; "
    " rm -rf out && mkdir out",
    { "lump extract @ -C out --as image/png",
      "in @: xargs -a ../photos.txt -P2 -n20 mogrify -limit thread 1 -path ../out -format png" },
    "out" },
  { "resample",
    "song",
    "test -f song.wav || sox -n -r 48000 -c 2 -b 16 song.wav synth 180 pinknoise sine 440 vol 0.5; "
    "rm -rf out && mkdir out && cp song.wav out/O_SONG.wav",
    { "lump sound convert out --as audio/wav --rate 44100", "sox song.wav -r 44100 out.wav" } },
  { "grep",
    "lumps many textures",
    NULL,
    { "lump grep freeslot @.pk3", "sh -c 'unzip -p @.pk3 | grep -a freeslot'" } },
  { "diff",
    "many",
    "cp @.pk3 out.zip && echo 'print(1)' > new.lua && zip -q out.zip new.lua",
    { "lump diff @.pk3 out.zip", "sh -c 'lump verify @.pk3 && lump verify out.zip'" } },
};

typedef struct
{
  double milliseconds;
  long peak_kb;
  gint64 size;
} Result;

static char *
for_workload (const char *text, const char *workload)
{
  GString *expanded = g_string_new (text);

  g_string_replace (expanded, "@", workload, 0);
  return g_string_free (expanded, FALSE);
}

static const char *
skip_folder (const char *command)
{
  return g_str_has_prefix (command, "in ") ? strchr (command, ':') + 2 : command;
}

static Result
run (char **argv, const char *folder)
{
  const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD
                            | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_STDOUT_TO_DEV_NULL
                            | G_SPAWN_STDERR_TO_DEV_NULL;
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GError) error = NULL;
  struct rusage usage;
  int status = 0;
  GPid child;

  if (!g_spawn_async (folder, argv, NULL, flags, NULL, NULL, &child, &error))
    g_error ("%s", error->message);
  /* 1 is an answer, as from grep or check. */
  if (wait4 (child, &status, 0, &usage) < 0 || !WIFEXITED (status) || WEXITSTATUS (status) > 1)
    g_error ("%s %s failed", argv[0], argv[1]);
  return (Result){ (double) (g_get_monotonic_time () - start) / 1000, usage.ru_maxrss };
}

static gint64
measure (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  guint64 size = 0;

  g_file_measure_disk_usage (file, G_FILE_MEASURE_APPARENT_SIZE, NULL, NULL, NULL, &size, NULL,
                             NULL, NULL);
  return (gint64) size;
}

static void
time_command (const Job *job, const char *command, const char *workload, Result *best)
{
  g_autofree char *line = for_workload (command, workload);
  g_autofree char *prepare = for_workload (job->prepare != NULL ? job->prepare : "true", workload);
  g_autofree char *folder =
      skip_folder (line) != line ? g_strndup (line + 3, strcspn (line + 3, ":")) : NULL;
  g_auto (GStrv) argv = NULL;
  Result result;

  g_assert_true (g_shell_parse_argv (skip_folder (line), NULL, &argv, NULL));
  run ((char *[]){ "sh", "-c", prepare, NULL }, NULL);
  result = run (argv, folder);
  if (job->product != NULL)
    result.size = measure (job->product);
  if (best->milliseconds == 0 || result.milliseconds < best->milliseconds)
    *best = result;
}

static void
time_job (const Job *job, const char *workload)
{
  gint64 deadline = g_get_monotonic_time () + TIME_PER_ROW;
  Result best[MOST_COMMANDS] = { 0 };
  g_autofree char *size = NULL;
  const char *peer;
  guint fastest = 1;

  for (guint round = 0;
       round < MOST_ROUNDS && (round < FEWEST_ROUNDS || g_get_monotonic_time () < deadline);
       round++)
    for (guint i = 0; job->commands[i] != NULL; i++)
      time_command (job, job->commands[i], workload, &best[i]);
  for (guint i = 2; job->commands[i] != NULL; i++)
    if (best[i].milliseconds < best[fastest].milliseconds)
      fastest = i;

  peer = skip_folder (job->commands[fastest]);
  peer += g_str_has_prefix (peer, "sh -c '") ? 7 : g_str_has_prefix (peer, "/usr/games/") ? 11 : 0;
  if (best[1].size > 0)
    size = g_strdup_printf ("%+.2f%%", ((double) best[0].size / (double) best[1].size - 1) * 100);
  g_print ("| %-9s | %-9s | %7.1f | %-6.*s | %8.1f | %5.2f× | %4ld | %6s |\n", job->name, workload,
           best[0].milliseconds, (int) strcspn (peer, " "), peer, best[fastest].milliseconds,
           best[fastest].milliseconds / best[0].milliseconds, best[0].peak_kb / 1024,
           size != NULL ? size : "");
}

int
main (int argc, char **argv)
{
  (void) setlocale (LC_CTYPE, "C.UTF-8");
  g_print (
      "| Job | Workload | `lump`, ms | Fastest peer | ms | Speed | Peak MB | Size against the first peer |\n|---|---|--:|---|--:|--:|--:|--:|\n");
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_auto (GStrv) workloads = g_strsplit (jobs[i].workloads, " ", -1);

      for (char **workload = workloads; *workload != NULL; workload++)
        if (argc == 1 || g_strv_contains ((const char *const *) argv + 1, jobs[i].name))
          time_job (&jobs[i], *workload);
    }
  return 0;
}
