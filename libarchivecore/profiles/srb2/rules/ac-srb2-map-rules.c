/* Maps: where the game finds them, and what it needs in them. */
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "media/map/ac-map.h"
#include "media/text/ac-tokens.h"
#include "play/ac-node-builder.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

#define N_MAP_NUMBERS 1036

const AcRule ac_rule_map_outside_folder =
    AC_RULE ("map-outside-folder", ERROR, MAPS + 10, N_ ("Map outside Maps/"), N_ ("Move"),
             "A map lies elsewhere in a PK3.");
static const AcRule rule_map_bad_name =
    AC_RULE ("map-bad-name", ERROR, MAPS + 20, N_ ("Map without a map name"), NULL,
             "A map is not named `MAP01` to `MAP99` or `MAPA0` to `MAPZZ`.");
static const AcRule rule_map_name_case =
    AC_RULE ("map-name-case", WARNING, MAPS + 30, N_ ("Map name in lower case"),
             N_ ("Use Upper Case"), "Menus and the `map` command cannot find the map.");
static const AcRule rule_map_marker_dot =
    AC_RULE ("map-marker-dot", ERROR, MAPS + 40, N_ ("Dot in a map marker’s path"), N_ ("Repair"),
             "A loose map's marker has an extension or a dot in a folder's name. The fix drops the "
             "extension, or wraps the map in a WAD.");
static const AcRule rule_map_wad_invalid =
    AC_RULE ("map-wad-invalid", ERROR, MAPS + 50, N_ ("Map is not a plain WAD"), N_ ("Unpack"),
             "A map's `.wad` is damaged, or is a ZWAD.");
const AcRule ac_rule_map_format =
    AC_RULE ("map-format", ERROR, MAPS + 60, N_ ("Map in the wrong format"), NULL,
             "A map for Kart has a TEXTMAP, or one for Ring Racers has none.");
static const AcRule rule_map_missing_lump = AC_RULE (
    "map-missing-lump", ERROR, MAPS + 70, N_ ("Incomplete map"), NULL,
    "A binary map lacks one of its five lumps, or TEXTMAP does not start with `namespace`.");
const AcRule ac_rule_map_lump_order =
    AC_RULE ("map-lump-order", ERROR, MAPS + 80, N_ ("Map lumps out of order"), N_ ("Reorder"),
             "A map's lumps do not follow its marker in the standard order.");
static const AcRule rule_map_nodes = AC_RULE (
    "map-nodes", ERROR, MAPS + 90, N_ ("Map without nodes"), N_ ("Build Nodes"),
    "A map has no nodes, or only compressed ones. Kart reads no extended ones either, and Ring Racers no `XGL2`.");
static const AcRule rule_map_extra_lumps =
    AC_RULE ("map-extra-lumps", WARNING, MAPS + 100, N_ ("Other lumps in a map’s WAD"), NULL,
             "A map's `.wad` also holds scripts, graphics or a second map.");

const AcRule *const ac_srb2_map_rules[] = { &ac_rule_map_outside_folder,
                                            &rule_map_bad_name,
                                            &rule_map_name_case,
                                            &rule_map_marker_dot,
                                            &rule_map_wad_invalid,
                                            &rule_map_missing_lump,
                                            &rule_map_nodes,
                                            &rule_map_extra_lumps,
                                            NULL };
/* What is wrong with a map. */
typedef struct
{
  gboolean is_invalid; /* not a plain WAD */
  gboolean is_zwad;
  const char *missing; /* the lump that is absent, empty or, for TEXTMAP, without a namespace */
  gboolean lacks_nodes;
  /* These three matter to Kart. */
  gboolean is_udmf;
  gboolean has_classic_nodes;
  gboolean is_in_order;
  gboolean has_xgl2_nodes;
  /* A lump of a nested WAD that the game has no use for; and the same if it uses attachments. */
  char extra[2][9];
} Verdict;

/* The lumps that the game searches, in any order, for a map's data. */
typedef struct
{
  AcList *list;
  AcRange range;
} Lumps;

static guint
find_index (Lumps lumps, const char *name)
{
  guint index = ac_names_find (lumps.list, name, lumps.range.first);

  return index < lumps.range.end ? index : AC_NONE;
}

static AcBlob *
find_lump (Lumps lumps, const char *name)
{
  guint index = find_index (lumps, name);

  return index != AC_NONE ? lumps.list->entries[index]->blob : NULL;
}

static gboolean
has_data (Lumps lumps, const char *name)
{
  AcBlob *blob = find_lump (lumps, name);

  return blob != NULL && ac_blob_get_size (blob) > 0;
}

static gboolean
has_signature (Lumps lumps, const char *name, const char *const *signatures)
{
  AcBlob *blob = find_lump (lumps, name);
  const AcFacts *facts = blob != NULL ? ac_facts_get (blob, NULL) : NULL;
  char signature[5] = "";

  if (facts == NULL)
    return FALSE;
  memcpy (signature, facts->head, 4);
  /* An unreadable lump has a finding of its own. */
  return facts->content == AC_CONTENT_UNREADABLE || g_strv_contains (signatures, signature);
}

static gboolean
has_nodes (Lumps lumps, gboolean is_udmf)
{
  static const char *const gl_nodes[] = { "XGLN", "XGL2", "XGL3", NULL };
  static const char *const extended_nodes[] = { "XNOD", NULL };

  if (is_udmf)
    return has_signature (lumps, "ZNODES", gl_nodes);
  if (has_data (lumps, "SEGS"))
    return has_data (lumps, "NODES") && has_data (lumps, "SSECTORS");
  if (has_data (lumps, "SSECTORS"))
    return has_signature (lumps, "SSECTORS", gl_nodes);
  return has_signature (lumps, "NODES", extended_nodes);
}

static gpointer
read_namespace (GBytes *text)
{
  AcTokens tokens = ac_tokens_start (text);
  gboolean *found = g_new (gboolean, 1);
  AcToken token;

  *found = ac_tokens_next (&tokens, &token) && ac_token_is (&token, "namespace");
  return found;
}

static const char *
find_missing (Lumps lumps, AcBlob *textmap)
{
  static const AcReader namespace_reader = { read_namespace, g_free };
  static const struct
  {
    const char *name;
    guint least_size;
  } needed[] = {
    { "THINGS", 0 }, { "LINEDEFS", 14 }, { "SIDEDEFS", 30 }, { "VERTEXES", 4 }, { "SECTORS", 26 }
  };

  if (textmap != NULL && ac_facts_get (textmap, NULL)->content == AC_CONTENT_UNREADABLE)
    return NULL;
  if (textmap != NULL)
    return *(const gboolean *) ac_reader_get (&namespace_reader, textmap, NULL) ? NULL : "TEXTMAP";

  for (guint i = 0; i < G_N_ELEMENTS (needed); i++)
    {
      AcBlob *blob = find_lump (lumps, needed[i].name);

      if (blob == NULL || ac_blob_get_size (blob) < needed[i].least_size)
        return needed[i].name;
    }
  return NULL;
}

/* Kart takes the first eight by their distance from the marker, and can do without the rest. */
static const char *const standard_order[] = { "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                              "SEGS",   "SSECTORS", "NODES",    "SECTORS",
                                              "REJECT", "BLOCKMAP" };
#define N_NEEDED 8

static gboolean
is_in_order (Lumps lumps)
{
  for (guint i = 0; i < N_NEEDED; i++)
    if (find_index (lumps, standard_order[i]) != lumps.range.first + 1 + i)
      return FALSE;
  return TRUE;
}

static Verdict
judge_map (Lumps lumps)
{
  AcBlob *textmap = find_lump (lumps, "TEXTMAP");
  Verdict verdict = { .missing = find_missing (lumps, textmap) };

  verdict.lacks_nodes = verdict.missing == NULL && !has_nodes (lumps, textmap != NULL);
  verdict.is_udmf = textmap != NULL;
  verdict.has_classic_nodes = has_data (lumps, "SEGS") && !verdict.lacks_nodes;
  verdict.has_xgl2_nodes =
      !verdict.lacks_nodes && has_data (lumps, "ZNODES")
      && memcmp (ac_facts_get (find_lump (lumps, "ZNODES"), NULL)->head, "XGL2", 4) == 0;
  verdict.is_in_order = is_in_order (lumps);
  return verdict;
}

static const char *
find_extra (AcList *wad, gboolean has_attachments)
{
  guint n_things = 0, n_textmaps = 0;

  for (guint i = 0; i < wad->length; i++)
    {
      const char *name = wad->entries[i]->name;

      n_things += g_str_equal (name, "THINGS");
      n_textmaps += g_str_equal (name, "TEXTMAP");
      if (n_things > 1 || n_textmaps > 1
          || (i > 0 && ac_blob_get_size (wad->entries[i]->blob) > 0 && !ac_map_is_lump_name (name)
              && !(has_attachments && ac_map_is_attachment_name (name))))
        return name;
    }
  return "";
}

static gboolean
lumps_lie_inside (AcList *wad, guint64 size)
{
  AcPacking packing;

  for (guint i = 0; i < wad->length; i++)
    if (ac_blob_get_packing (wad->entries[i]->blob, &packing) && packing.packed_size > 0
        && packing.offset + packing.packed_size > size)
      return FALSE;
  return TRUE;
}

static gboolean
starts_with (GBytes *bytes, const char *magic)
{
  return g_bytes_get_size (bytes) >= 4 && memcmp (g_bytes_get_data (bytes, NULL), magic, 4) == 0;
}

static gboolean
can_unpack (AcBlob *blob)
{
  g_autoptr (AcList) wad = ac_list_open (blob, NULL, NULL);

  for (guint i = 0; wad != NULL && i < wad->length; i++)
    if (ac_facts_get (wad->entries[i]->blob, NULL)->content == AC_CONTENT_UNREADABLE)
      return FALSE;
  return wad != NULL;
}

static gpointer
read_map_wad (GBytes *bytes)
{
  g_autoptr (AcBlob) blob = ac_blob_new (bytes);
  g_autoptr (AcList) wad = starts_with (bytes, "PWAD") || starts_with (bytes, "IWAD")
                               ? ac_format_wad.read (blob, NULL)
                               : NULL;
  Verdict *verdict = g_new (Verdict, 1);

  if (wad == NULL || !lumps_lie_inside (wad, g_bytes_get_size (bytes)))
    {
      *verdict = (Verdict){ .is_invalid = TRUE,
                            .is_zwad = starts_with (bytes, "ZWAD") && can_unpack (blob) };
      return verdict;
    }
  *verdict = judge_map ((Lumps){ wad, { 0, wad->length } });
  for (guint i = 0; i < 2; i++)
    g_strlcpy (verdict->extra[i], find_extra (wad, i), sizeof verdict->extra[i]);
  return verdict;
}

const AcReader ac_srb2_map_wad_reader = { read_map_wad, g_free };

static gboolean
fix_unpack (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autoptr (AcList) packed = ac_list_open_nested (fix->list, finding->index, error);
  g_autoptr (AcList) plain = NULL;
  g_autoptr (AcBlob) blob = NULL;
  GPtrArray *entries;

  if (packed == NULL)
    return FALSE;

  entries = ac_entries_new ();
  for (guint i = 0; i < packed->length; i++)
    g_ptr_array_add (entries, ac_entry_new (packed->entries[i]->name, packed->entries[i]->blob));
  plain = ac_list_new (&ac_format_wad, entries);
  blob = ac_map_write (plain, error);
  if (blob != NULL)
    ac_edit_set_blob (fix->edit, finding->index, blob);
  return blob != NULL;
}

static gboolean
is_wad_file (AcSrb2Check *self, guint index)
{
  return self->is_pk3
         && g_ascii_strcasecmp (ac_srb2_path (self, index) + self->names[index].long_start
                                    + self->names[index].long_length,
                                ".wad")
                == 0;
}

static void
put_in_order (AcEdit *edit, Lumps lumps, guint position)
{
  for (guint i = 0; i < G_N_ELEMENTS (standard_order); i++)
    {
      guint index = find_index (lumps, standard_order[i]);

      if (index != AC_NONE)
        ac_edit_move (edit, index, position);
    }
}

static gboolean
fix_loose_order (AcFix *fix, const AcFinding *finding, GError **error)
{
  put_in_order (fix->edit, (Lumps){ fix->list, ac_maps_find_range (fix->list, finding->index) },
                finding->index + 1);
  return TRUE;
}

static gboolean
fix_nested_order (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autoptr (AcList) wad = ac_list_open_nested (fix->list, finding->index, error);
  g_autoptr (AcEdit) edit = wad != NULL ? ac_edit_new (wad) : NULL;
  g_autoptr (AcList) sorted = NULL;
  g_autoptr (AcBlob) blob = NULL;
  const char *name = ac_names (fix->list)->names[finding->index].short_name;
  guint marker;

  if (wad == NULL)
    return FALSE;

  marker = ac_list_find_name (wad, name);
  if (marker == AC_NONE && !ac_map_is_lump_name (wad->entries[0]->name))
    marker = 0;
  if (marker != AC_NONE)
    ac_edit_move (edit, marker, 0);
  else
    {
      g_autoptr (AcEntry) entry = ac_entry_new (name, NULL);

      ac_edit_insert (edit, 0, entry);
    }
  put_in_order (edit, (Lumps){ wad, { 0, wad->length } }, 0);
  sorted = ac_edit_finish (edit);
  blob = ac_map_write (sorted, error);
  if (blob != NULL)
    ac_edit_set_blob (fix->edit, finding->index, blob);
  return blob != NULL;
}

/* Returns whether it found a fault that hides any other. */
static gboolean
report_for_kart (AcSrb2Check *self, guint index, const Verdict *verdict)
{
  if (!verdict->is_udmf && (verdict->is_invalid || verdict->missing != NULL))
    return FALSE;
  if (verdict->is_udmf)
    ac_check_add (
        self->run, &ac_rule_map_format, index,
        _ ("The game cannot load this map, because it is in UDMF. Save it in the binary format."));
  else if (!verdict->has_classic_nodes)
    ac_check_add (
        self->run, &rule_map_nodes, index,
        _ ("The game quits on entering this map: it builds no nodes itself, and reads no extended ones. Save the map with a node builder set to plain nodes."))
        ->fix = ac_nodes_find_fix (self->run, index);
  else if (!verdict->is_in_order)
    ac_check_add (
        self->run, &ac_rule_map_lump_order, index,
        _ ("The game misreads this map, because it takes its lumps by their place. They must follow a marker in the order THINGS, LINEDEFS, SIDEDEFS, VERTEXES, SEGS, SSECTORS, NODES, SECTORS."))
        ->fix = is_wad_file (self, index) ? fix_nested_order : fix_loose_order;
  else
    return FALSE;
  return TRUE;
}

/* The same for a game that plays only UDMF. */
static gboolean
report_for_udmf (AcSrb2Check *self, guint index, const Verdict *verdict)
{
  if (!verdict->is_invalid && !verdict->is_udmf)
    ac_check_add (
        self->run, &ac_rule_map_format, index,
        _ ("The game quits on entering this map, because it has no TEXTMAP. Convert it to UDMF in your map editor."));
  else if (verdict->has_xgl2_nodes && verdict->missing == NULL)
    ac_check_add (
        self->run, &rule_map_nodes, index,
        _ ("The game quits on entering this map, because it does not read nodes of the kind XGL2. Build them as XGLN or XGL3."));
  else
    return FALSE;
  return TRUE;
}

static void
report_verdict (AcSrb2Check *self, guint index, const Verdict *verdict)
{
  const char *extra = verdict->extra[self->game->maps.headers->picture_lump != NULL];

  if ((self->is_kart && report_for_kart (self, index, verdict))
      || (self->game->maps.lacks_binary && report_for_udmf (self, index, verdict)))
    return;

  if (verdict->is_zwad)
    ac_check_add (
        self->run, &rule_map_wad_invalid, index,
        _ ("The game crashes on entering this map: inside a PK3 it cannot unpack a ZWAD. Store it as a plain WAD."))
        ->fix = fix_unpack;
  else if (verdict->is_invalid)
    ac_check_add (
        self->run, &rule_map_wad_invalid, index,
        _ ("The game crashes on entering this map, because the file is not a whole WAD. Import it again from your map editor."));
  else if (g_strcmp0 (verdict->missing, "TEXTMAP") == 0)
    ac_check_add (
        self->run, &rule_map_missing_lump, index,
        _ ("The game cannot load this map, because its TEXTMAP does not start with namespace = \"%s\"."),
        self->game->maps.udmf_namespace);
  else if (verdict->missing != NULL)
    ac_check_add (
        self->run, &rule_map_missing_lump, index,
        _ ("The game quits on entering this map, because its %s lump is missing or empty. Save it again from your map editor, and keep other lumps named MAP… from between its own."),
        verdict->missing);
  else if (verdict->lacks_nodes)
    ac_check_add (
        self->run, &rule_map_nodes, index,
        _ ("The game quits on entering this map: it builds no nodes itself, and reads no compressed ones. Save the map with a node builder set to plain or extended nodes."))
        ->fix = ac_nodes_find_fix (self->run, index);

  if (extra[0] != '\0')
    ac_check_add (
        self->run, &rule_map_extra_lumps, index,
        _ ("The game takes one map from this WAD and nothing else, so it ignores lumps such as its later %s. Move them into the PK3 itself."),
        ac_check_show (self->run, extra));
}

gboolean
ac_srb2_precedes_map_data (AcSrb2Check *self, guint index)
{
  return ac_srb2_is_named (self, index + 1, "THINGS")
         || ac_srb2_is_named (self, index + 1, "TEXTMAP");
}

gboolean
ac_srb2_has_map_name (AcSrb2Check *self, guint index)
{
  char name[AC_LONG_MAP_NAME_SIZE];

  if (!self->game->maps.have_long_names)
    return ac_map_number (self->names[index].short_name) != 0;
  ac_map_get_long_name (self->list, index, name);
  return ac_srb2_find_header (self->game, self->run->stack, name).block != NULL;
}

gboolean
ac_srb2_is_map_marker (AcSrb2Check *self, guint index)
{
  char upper[9];

  if (!self->is_pk3)
    return !ac_name_to_upper (self->names[index].short_name, upper);
  /* Kart looks in every folder. */
  if (self->is_kart)
    return !ac_name_to_upper (self->names[index].short_name, upper)
           && (is_wad_file (self, index)
               || (index + 1 < self->list->length
                   && ac_map_is_lump_name (self->names[index + 1].short_name)));
  return ac_range_holds (self->runs[AC_SECTION_MAPS], index)
         && (is_wad_file (self, index) || strchr (ac_srb2_path (self, index), '.') == NULL);
}

static Verdict
check_data (AcSrb2Check *self, guint index, AcRange range)
{
  const Verdict *nested =
      is_wad_file (self, index) ? ac_srb2_read (self, &ac_srb2_map_wad_reader, index) : NULL;
  Verdict verdict = nested != NULL ? *nested : judge_map ((Lumps){ self->list, range });

  report_verdict (self, index, &verdict);
  return verdict;
}

gboolean
ac_srb2_check_map_data (AcSrb2Check *self, guint index, AcRange range)
{
  Verdict verdict = check_data (self, index, range);

  return !verdict.is_invalid && verdict.missing == NULL
         && (verdict.is_udmf || !self->game->maps.lacks_binary);
}

/* `first` is the marker that the game finds for this map. */
static void
check_marker (AcSrb2Check *self, guint index, guint first)
{
  Verdict verdict = check_data (self, index, ac_maps_find_range (self->list, index));
  char upper[9];
  if (ac_name_to_upper (self->names[index].short_name, upper) && !verdict.is_invalid)
    ac_srb2_offer_upper_case (
        self,
        ac_check_add (
            self->run, &rule_map_name_case, index,
            _ ("Menus and the map command do not find a map whose name has lower-case letters. Name it %s."),
            upper),
        8, TRUE);
  if (index != first && !ac_srb2_lump_is_parked (self, index))
    ac_check_add (
        self->run, &ac_rule_lump_shadowed, index,
        _ ("The game never loads this map, because it takes the earlier %s for %s. Rename one of them."),
        ac_check_show_path (self->run, first), upper);
  else if (index == first && !verdict.is_invalid && verdict.missing == NULL
           && (!self->is_kart
               || (!verdict.is_udmf && verdict.has_classic_nodes && verdict.is_in_order)))
    ac_srb2_check_level (self, index);
}

static gboolean
fix_move_to_maps (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autoptr (GArray) lumps = ac_name_has_extension (finding->path, "wad")
                                 ? NULL
                                 : ac_map_select (fix->list, finding->index);
  char name[9];

  ac_map_cut_name (fix->list, finding->index, name);
  if (!ac_fix_claim (fix, name))
    return TRUE;

  if (lumps == NULL)
    {
      g_autofree char *base = g_strconcat (name, ".wad", NULL);

      ac_srb2_move_into (fix, finding->index, AC_SECTION_MAPS, base);
      return TRUE;
    }
  for (guint i = 0; i < lumps->len; i++)
    ac_srb2_move_into (fix, ac_selection_at (lumps, i), AC_SECTION_MAPS, i == 0 ? name : NULL);
  return TRUE;
}

static gboolean
fix_marker_dot (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcCutName *name = &ac_names (fix->list)->names[finding->index];
  g_autofree char *bare = g_strndup (finding->path, name->long_start + name->long_length);
  g_autofree char *wrapped = g_strconcat (bare, ".wad", NULL);
  g_autoptr (GArray) lumps = ac_map_select (fix->list, finding->index);
  g_autoptr (AcList) map = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (strchr (bare, '.') == NULL)
    {
      ac_edit_rename (fix->edit, finding->index, bare);
      return TRUE;
    }

  map = ac_map_new (fix->list, lumps);
  if ((blob = ac_map_write (map, error)) == NULL)
    return FALSE;
  ac_edit_rename (fix->edit, finding->index, wrapped);
  ac_edit_set_blob (fix->edit, finding->index, blob);
  for (guint i = 1; i < lumps->len; i++)
    ac_edit_remove (fix->edit, ac_selection_at (lumps, i));
  return TRUE;
}

static gboolean
starts_whole_map (AcSrb2Check *self, guint index)
{
  g_autoptr (GArray) lumps = ac_map_select (self->list, index);

  return lumps != NULL;
}

/* A file with a map's name that the game does not take for one. */
static void
check_unfound (AcSrb2Check *self, guint index, gboolean is_taken)
{
  gboolean is_wad = is_wad_file (self, index);
  gboolean can_fix = !is_taken && (is_wad || starts_whole_map (self, index));

  if (!is_wad && !ac_srb2_precedes_map_data (self, index))
    return;

  if (ac_range_holds (self->runs[AC_SECTION_MAPS], index))
    ac_check_add (
        self->run, &rule_map_marker_dot, index,
        _ ("The game does not find this map, because its marker’s path holds a dot. Remove the dot, or store the map as a .wad."))
        ->fix = can_fix ? fix_marker_dot : NULL;
  else if (self->names[index].place != AC_SECTION_MAPS && !self->is_wrapped
           && !ac_srb2_lump_is_parked (self, index))
    ac_check_add (self->run, &ac_rule_map_outside_folder, index,
                  _ ("The game does not find this map, because it is not in Maps/. Move it there."))
        ->fix = can_fix ? fix_move_to_maps : NULL;
}

static gboolean
is_misnamed_map (AcSrb2Check *self, guint index, guint held_until)
{
  if (self->is_pk3)
    return self->names[index].place == AC_SECTION_MAPS && is_wad_file (self, index)
           && !ac_srb2_lump_is_parked (self, index);
  return self->facts[index]->size == 0 && index + 1 >= held_until
         && ac_srb2_precedes_map_data (self, index)
         && !ac_map_is_lump_name (self->names[index].short_name);
}

void
ac_srb2_check_maps (AcSrb2Check *self)
{
  guint markers[N_MAP_NUMBERS]; /* the first of each number */
  g_autoptr (GArray) unfound = ac_selection_new ();
  guint held_until = 0;

  memset (markers, 0xFF, sizeof markers);
  for (guint i = 0; i < self->list->length; i++)
    {
      guint number = ac_map_number (self->names[i].short_name);

      if (number == 0 && is_misnamed_map (self, i, held_until))
        ac_check_add (
            self->run, &rule_map_bad_name, i,
            _ ("The game does not find this map. Its name must be MAP01 to MAP99, or MAPA0 to MAPZZ for maps 100 to 1035."));
      else if (number != 0 && ac_srb2_is_map_marker (self, i))
        {
          markers[number] = MIN (markers[number], i);
          held_until = self->is_pk3 ? 0 : ac_maps_find_range (self->list, i).end;
          if (self->is_kart)
            markers[number] =
                ac_resolve_in (self->game, self->list, AC_NAME_MAP, self->names[i].short_name);
          if (!self->run->muted[i])
            check_marker (self, i, markers[number]);
        }
      else if (number != 0 && self->is_pk3)
        g_array_append_val (unfound, i);
    }

  for (guint i = 0; i < unfound->len; i++)
    {
      guint index = ac_selection_at (unfound, i);

      check_unfound (self, index,
                     markers[ac_map_number (self->names[index].short_name)] != AC_NONE);
    }
}
