/* The mistakes that a map's own records show: what the game complains of as it loads one, what it
 * mends in silence, and what stops it. */
#include "media/map/ac-map-nodes.h"
#include "profiles/srb2/maps/ac-srb2-map-private.h"

#define SLOPE_CORNER 750
#define ROCK_SPAWNER 1202
#define N_BOSSES 16
#define N_ROCKS 16

enum
{
  ROCK_SETTINGS = 12,
  CALL_HOOK = 443,
  WAKE_BOSS = 449,
  FADE_COLORMAP = 455,
  SPAWN_OBJECT = 461,
  SLOPE_BY_LINE = 700,
};

typedef struct
{
  const AcSrb2Map *map;
  const AcMapData *data;
  AcMentions *found;
  GHashTable *said;    /* the messages so far */
  GHashTable *corners; /* a tag -> how many slope corners have it; made when first needed */
} Search;

/* One remark stands for all that would say the same. `message` has one %s for `name`, or none. */
static void
remark_on (Search *self, const char *rule, AcElementKind kind, guint number, const char *message,
           const char *name)
{
  if (g_hash_table_add (self->said, g_strconcat (message, name, NULL)))
    ac_mentions_remark (self->found, rule, (AcSpan){ 0 }, message, name)->element =
        AC_ELEMENT (kind, number);
}

/* The same where the name is a number. */
static void
remark (Search *self, const char *rule, AcElementKind kind, guint number, const char *message,
        int value)
{
  char name[16];

  g_snprintf (name, sizeof name, "%d", value);
  remark_on (self, rule, kind, number, message, name);
}

/* A damaged lump has thousands, each with another value, so only the first is told. */
static gboolean
check_index (Search *self, AcElementKind kind, guint number, guint index, AcElementKind of,
             const char *message)
{
  if (index < self->data->records[of]->len)
    return TRUE;
  if (!g_hash_table_contains (self->said, message))
    remark (self, "map-bad-index", kind, number, message, (int) index);
  g_hash_table_add (self->said, g_strdup (message));
  return FALSE;
}

static void
check_indices (Search *self)
{
  const char *no_vertex =
      _ ("This line ends at vertex %s, which does not exist, so the game takes vertex 0.");
  const char *no_front =
      _ ("This line has no front side (it names %s), so the game takes sidedef 0.");
  const char *no_back =
      _ ("This line’s back is sidedef %s, which does not exist, so the game makes it one-sided.");
  const char *no_sector =
      _ ("This side faces sector %s, which does not exist, so the game takes sector 0.");

  for (guint i = 0; i < ac_map_count (self->data, LINEDEF); i++)
    {
      const AcMapLinedef *line = ac_map_line_at (self->data, i);

      check_index (self, AC_ELEMENT_LINEDEF, i, MAX (line->from, line->to), AC_ELEMENT_VERTEX,
                   no_vertex);
      /* The game's own maps have lines with no side at all, which do no harm. */
      if (line->sides[0] != AC_NONE || line->sides[1] != AC_NONE)
        check_index (self, AC_ELEMENT_LINEDEF, i, line->sides[0], AC_ELEMENT_SIDEDEF, no_front);
      if (line->sides[1] != AC_NONE)
        check_index (self, AC_ELEMENT_LINEDEF, i, line->sides[1], AC_ELEMENT_SIDEDEF, no_back);
    }
  for (guint i = 0; i < ac_map_count (self->data, SIDEDEF); i++)
    {
      const AcMapLinedef *owner = ac_map_line_at (self->data, self->map->owners[i]);
      guint sector = ac_map_side_at (self->data, i)->sector;

      /* Editors leave sides behind that no line has. */
      if (sector >= ac_map_count (self->data, SECTOR)
          && (owner->sides[0] == i || owner->sides[1] == i))
        check_index (self, AC_ELEMENT_SIDEDEF, i, sector, AC_ELEMENT_SECTOR, no_sector);
    }
}

static void
check_nodes (Search *self, AcList *lumps)
{
  guint line;

  switch (ac_map_nodes_find_fault (self->data, lumps, &line))
    {
    case AC_NODES_OTHER_COUNT:
      remark_on (
          self, "map-stale-nodes", AC_ELEMENT_NONE, 0,
          _ ("The game crashes on entering this map, because its nodes were built for another number of vertices. Build them again."),
          NULL);
      break;
    case AC_NODES_STRAY_SEG:
      remark_on (
          self, "map-stale-nodes", AC_ELEMENT_NONE, 0,
          _ ("The game quits or crashes on entering this map, because its nodes name lines or vertices that it does not have. Build them again."),
          NULL);
      break;
    case AC_NODES_SIDELESS_SEG:
      remark_on (
          self, "map-stale-nodes", AC_ELEMENT_LINEDEF, line,
          _ ("The game quits on entering this map, because its nodes give this line a back side, which it lacks. Build them again."),
          NULL);
      break;
    default:
      break;
    }
}

static void
check_textmap (Search *self)
{
  const AcMapData *data = self->data;
  char word[AC_MAX_NAME];

  ac_map_data_get_text (data, AC_ELEMENT_THING, data->namespace, word, sizeof word);
  if (data->namespace.start != 0 && self->found->game->maps.udmf_namespace != NULL
      && !g_str_equal (word, self->found->game->maps.udmf_namespace))
    remark_on (
        self, "map-udmf", AC_ELEMENT_NONE, 0,
        _ ("This map is in the namespace “%s”, which the game warns of. Save it with your map editor’s settings for this game."),
        word);
  ac_map_data_get_text (data, AC_ELEMENT_THING,
                        data->version.length > 0 && !self->map->game->maps.has_udmf_version
                            ? data->version
                            : data->stranger,
                        word, sizeof word);
  if (word[0] != '\0')
    remark_on (
        self, "map-udmf", AC_ELEMENT_NONE, 0,
        _ ("The game skips “%s” in TEXTMAP: it knows things, vertices, linedefs, sidedefs and sectors, all in small letters."),
        word);
  if (data->is_unclosed)
    remark_on (
        self, "map-unloadable", AC_ELEMENT_NONE, 0,
        _ ("The game cannot load this map, because its TEXTMAP ends inside a block. Save it again from your map editor."),
        NULL);
  else if (data->lacked != NULL)
    remark_on (self, "map-unloadable", data->lacking.kind, data->lacking.number,
               _ ("The game quits on entering this map, because this has no “%s”."), data->lacked);
}

static const char *
explain_old_type (guint type)
{
  if ((type & 15) == 15)
    return _ (
        "Sector type %s holds the bouncy FOF effect, which is deprecated, and the game warns of it. Use linedef type 76.");
  switch (type >> 4 & 15)
    {
    case 6:
      return _ (
          "Sector type %s holds the emerald check, which is deprecated, and the game warns of it. Use linedef types 337 to 339.");
    case 7:
      return _ (
          "Sector type %s holds the NiGHTS mare check, which is deprecated, and the game warns of it. Use linedef types 340 to 342.");
    case 10:
      return _ (
          "Sector type %s sets a special stage’s time and spheres, which is deprecated, and the game warns of it. Put SpecialStageTime and SpecialStageSpheres in the level header.");
    case 11:
      return _ (
          "Sector type %s sets the level’s gravity, which is deprecated, and the game warns of it. Put Gravity in the level header.");
    default:
      return NULL;
    }
}

static void
check_sector_types (Search *self)
{
  for (guint i = 0; i < ac_map_count (self->data, SECTOR); i++)
    {
      guint type = ac_map_sector_at (self->data, i)->special;
      const char *message = type != 0 ? explain_old_type (type) : NULL;

      if (message != NULL)
        remark (self, "map-deprecated", AC_ELEMENT_SECTOR, i, message, (int) type);
    }
}

static void
count_corner (Search *self, guint thing, int tag)
{
  gpointer key = GINT_TO_POINTER ((gint16) tag);

  if (ac_srb2_map_get_type (self->map, ac_map_thing_at (self->data, thing)) == SLOPE_CORNER)
    g_hash_table_insert (
        self->corners, key,
        GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (self->corners, key)) + 1));
}

/* A binary map's corner has its tag for an angle. */
static guint
count_corners (Search *self, int tag)
{
  if (self->corners == NULL)
    {
      self->corners = g_hash_table_new (NULL, NULL);
      for (guint i = 0; i < ac_map_count (self->data, THING); i++)
        count_corner (self, i,
                      self->map->is_udmf ? ac_map_thing_at (self->data, i)->tag
                                         : ac_map_thing_at (self->data, i)->angle);
      for (guint i = 0; i < self->data->more_tags->len; i++)
        {
          const AcMapTag *more = &g_array_index (self->data->more_tags, AcMapTag, i);

          if (more->element.kind == AC_ELEMENT_THING)
            count_corner (self, more->element.number, more->tag);
        }
    }
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->corners, GINT_TO_POINTER ((gint16) tag)));
}

static void
check_corners (Search *self, guint number, const AcMapLinedef *line, gboolean is_on_back)
{
  const AcMapSidedef *side = ac_srb2_map_get_side (self->map, line, is_on_back);
  int tags[3] = { line->tag, line->tag, line->tag };

  for (guint i = 0; self->map->is_udmf && i < 3; i++)
    tags[i] = ac_srb2_map_get_arg (self->map, line, i + 1);
  if (line->flags & AC_LINE_EFFECT_6)
    {
      tags[1] = side->x_offset;
      tags[2] = side->y_offset;
    }
  for (guint i = 0; i < 3; i++)
    if (count_corners (self, tags[i])
        < (guint) (tags[0] == tags[i]) + (tags[1] == tags[i]) + (tags[2] == tags[i]))
      remark (
          self, "map-unloadable", AC_ELEMENT_LINEDEF, number,
          _ ("The game quits on entering this map, because this slope lacks one of its three vertex things, with the tag %s."),
          tags[i]);
}

static gboolean
starts_with (Search *self, const AcMapSidedef *side, const char *characters)
{
  char first = self->data->bytes[AC_ELEMENT_SIDEDEF][side->textures[AC_SIDE_TOP].start];

  return first != '\0' && strchr (characters, first) != NULL;
}

static void
check_binary_action (Search *self, guint number, const AcMapLinedef *line, const AcSpecial *special)
{
  const AcMapSidedef *front = ac_srb2_map_get_side (self->map, line, 0);
  const AcMapSidedef *back = ac_srb2_map_get_side (self->map, line, 1);
  gboolean times_by_back =
      back != NULL && (line->flags & AC_LINE_LOWER_UNPEGGED || front->y_offset == 0);
  const char *fatal = NULL, *warning = NULL;

  if (line->special == AC_SRB2_CUSTOM_FOF
      && (back == NULL
          || (self->map->owners[line->sides[1]] == number
              && !starts_with (self, back, "0123456789ABCDEF"))))
    fatal = _ (
        "The game quits on entering this map, because a line of type %s needs a back side with the FOF’s flags, in hexadecimal, as its upper texture.");
  else if (line->special == FADE_COLORMAP && !(line->flags & AC_LINE_SOLID_MIDDLE)
           && (times_by_back ? back : front)->y_offset == 0)
    fatal = _ (
        "The game crashes on entering this map, because this line of type %s fades at a speed of 0. Give it a y offset.");
  else if (special->idle_mask != 0 && (line->flags & special->idle_mask) == special->idle_flags)
    warning =
        _ ("The flags of this line of type %s leave it nothing to do, and the game warns of it.");
  else if (line->special == CALL_HOOK && starts_with (self, front, "-"))
    warning = _ (
        "This line of type %s names no Lua hook in its front textures, and the game warns of it.");
  else if (line->special == SPAWN_OBJECT && line->flags & AC_LINE_NO_CLIMB && back == NULL)
    warning = _ (
        "This line of type %s asks for a random place but has no back side to give its range, and the game warns of it.");

  if (fatal != NULL || warning != NULL)
    remark (self, fatal != NULL ? "map-unloadable" : "map-special", AC_ELEMENT_LINEDEF, number,
            fatal != NULL ? fatal : warning, (int) line->special);
}

static void
check_action (Search *self, guint number)
{
  const AcSrb2Map *map = self->map;
  const AcMapLinedef *line = ac_map_line_at (self->data, number);
  const AcSpecial *special = ac_srb2_get_special (map->specials, line->special, map->is_udmf);
  const AcMapSidedef *front = ac_srb2_map_get_side (map, line, 0);
  const AcMapSector *control = ac_map_sector_at (self->data, ac_srb2_map_get_sector (map, front));
  int first = map->is_udmf ? ac_srb2_map_get_arg (map, line, 0) : front->x_offset;
  /* UDMF's slope chooses among the front floor and ceiling, then the back ones. */
  gboolean needs_back =
      special->flags & AC_SPECIAL_TWO_SIDED
      || (map->is_udmf && special->flags & AC_SPECIAL_CORNERS && (first == 2 || first == 3));

  if (!(special->flags & AC_SPECIAL_KNOWN))
    return;
  if (needs_back && ac_srb2_map_get_side (map, line, 1) == NULL)
    remark (
        self, "map-unloadable", AC_ELEMENT_LINEDEF, number,
        _ ("The game crashes on entering this map, because this line of type %s has no back side."),
        (int) line->special);
  else if (special->flags & AC_SPECIAL_CORNERS)
    check_corners (self, number, line, needs_back);
  else if (control->ceiling < control->floor && ac_srb2_map_makes_fof (map, line))
    remark (
        self, "map-special", AC_ELEMENT_LINEDEF, number,
        _ ("The control sector of this FOF, of type %s, has its ceiling below its floor. The game prints an error and swaps them."),
        (int) line->special);
  else if (line->special == WAKE_BOSS && (first < 0 || first >= N_BOSSES))
    remark (
        self, "map-special", AC_ELEMENT_LINEDEF, number,
        _ ("This line wakes boss %s, but bosses are numbered 0 to 15, and the game warns of it."),
        first);
  else if (map->is_udmf && line->special == SLOPE_BY_LINE && first == 0
           && ac_srb2_map_get_arg (map, line, 1) == 0)
    remark (self, "map-special", AC_ELEMENT_LINEDEF, number,
            _ ("This line of type %s slopes neither a floor nor a ceiling, and the game says so."),
            SLOPE_BY_LINE);
  if (!map->is_udmf)
    check_binary_action (self, number, line, special);
}

/* A binary map's rock spawner has the tag of its settings for an angle. */
static void
check_rocks (Search *self, guint number, int tag)
{
  for (guint i = 0; i < self->map->actions->len; i++)
    {
      const AcMapLinedef *line =
          ac_map_line_at (self->data, ac_selection_at (self->map->actions, i));
      int rock = ac_srb2_map_get_side (self->map, line, 0)->y_offset;

      if (line->special != ROCK_SETTINGS || line->tag != tag)
        continue;
      if (rock <= 0 || rock >= N_ROCKS)
        remark (
            self, "map-special", AC_ELEMENT_THING, number,
            _ ("This spawner’s line picks rock %s by its y offset, and the game warns of “context drift” for any but 1 to 15."),
            rock);
      return;
    }
}

static void
check_things (Search *self)
{
  for (guint i = 0; i < ac_map_count (self->data, THING); i++)
    if (ac_srb2_map_get_type (self->map, ac_map_thing_at (self->data, i)) == ROCK_SPAWNER)
      check_rocks (self, i, ac_map_thing_at (self->data, i)->angle);
}

void
ac_srb2_map_find_faults (const AcSrb2Map *map, AcList *lumps, AcMentions *found)
{
  g_autoptr (GHashTable) said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search self = { map, map->data, found, said };
  /* A game with UDMF turns a binary map into that, and warns of what it cannot carry over. */
  gboolean is_converted = !map->is_udmf && !map->game->maps.lacks_udmf;

  if (map->is_udmf)
    check_textmap (&self);
  else if (is_converted)
    check_sector_types (&self);
  /* The rest would only repeat that the text is broken. */
  if (map->data->is_unclosed || map->data->lacked != NULL)
    return;
  check_indices (&self);
  check_nodes (&self, lumps);
  for (guint i = 0; i < map->actions->len; i++)
    check_action (&self, ac_selection_at (map->actions, i));
  if (is_converted)
    check_things (&self);
  g_clear_pointer (&self.corners, g_hash_table_unref);
}
