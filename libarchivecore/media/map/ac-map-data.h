/* The records of a binary or UDMF map, as they are stored. Names are not copied: a field tells
 * where in its lump one lies, which is also what rewriting it needs. */
#pragma once

#include "media/map/ac-element.h"
#include "media/map/ac-map-shape.h"

#define AC_MAP_NAME_SIZE 8

/* Bytes of a lump, without any quotes. Zeroes mean that the record has no such field. */
typedef struct
{
  guint32 start;
  guint32 length;
} AcMapField;

/* UDMF's arg0… and stringarg0…. */
typedef struct
{
  AcMapField numbers[10];
  AcMapField strings[2];
} AcMapArgs;

/* An index may lie past the last record. */
typedef struct
{
  guint from;
  guint to;
  guint sides[2]; /* front and back, or AC_NONE */
  guint special;
  guint flags; /* of a binary map */
  int tag;
  guint args; /* for ac_map_data_get_args() */
} AcMapLinedef;

typedef enum
{
  AC_SIDE_TOP,
  AC_SIDE_MIDDLE,
  AC_SIDE_BOTTOM,
  AC_N_SIDE_PARTS
} AcSidePart;

typedef struct
{
  AcMapField textures[AC_N_SIDE_PARTS];
  guint sector;
  int x_offset;
  int y_offset;
} AcMapSidedef;

typedef struct
{
  AcMapField flats[2]; /* floor and ceiling */
  int floor;
  int ceiling;
  guint special;
  int tag;
} AcMapSector;

typedef struct
{
  AcMapPoint at;
  int angle;
  guint type;
  int tag;
  guint args;
} AcMapThingdef;

/* One of the further tags of a UDMF record. */
typedef struct
{
  AcElement element;
  int tag;
} AcMapTag;

typedef struct AcMapData
{
  AcMapFormat format;
  GBytes *lumps[AC_N_ELEMENT_KINDS];     /* where each kind's fields lie */
  const char *bytes[AC_N_ELEMENT_KINDS]; /* their content */
  /* AcMapThingdef, AcMapLinedef, AcMapSidedef, AcMapSector and AcMapPoint. */
  GArray *records[AC_N_ELEMENT_KINDS];

  /* The rest is UDMF's. A slip in its text stops nothing, as engines read past many. */
  GArray *args;                       /* AcMapArgs */
  GArray *more_tags;                  /* AcMapTag */
  GArray *blocks[AC_N_ELEMENT_KINDS]; /* guint32: where the keys of each record start */
  AcMapField namespace;
  char *slip;           /* the first breach of the grammar, translated; or NULL */
  gboolean is_unclosed; /* the last block has no end */
  AcMapField version;   /* that word, which only some games know */
  AcMapField stranger;  /* the first word that starts no record, or key that has capitals */
  AcElement lacking;    /* the first record without a field that has no default */
  const char *lacked;   /* that field's key */
} AcMapData;

#define ac_map_count(self, kind) ((self)->records[AC_ELEMENT_##kind]->len)
#define AC_MAP_RECORD(self, kind, type, i) \
  (&g_array_index ((self)->records[AC_ELEMENT_##kind], type, (i)))
#define ac_map_thing_at(self, i) AC_MAP_RECORD (self, THING, AcMapThingdef, i)
#define ac_map_line_at(self, i) AC_MAP_RECORD (self, LINEDEF, AcMapLinedef, i)
#define ac_map_side_at(self, i) AC_MAP_RECORD (self, SIDEDEF, AcMapSidedef, i)
#define ac_map_vertex_at(self, i) AC_MAP_RECORD (self, VERTEX, AcMapPoint, i)
#define ac_map_sector_at(self, i) AC_MAP_RECORD (self, SECTOR, AcMapSector, i)

/* Takes the first lump of each name in `map`; one that is missing has no records. The error names
 * the lump. Blocks. */
AcMapData *ac_map_data_read (AcList *map, AcMapFormat format, GError **error);
/* Fails only for too many records. */
AcMapData *ac_map_data_read_udmf (GBytes *text, GError **error);
void ac_map_data_free (AcMapData *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMapData, ac_map_data_free)

/* Never NULL: a record without arguments has empty fields. */
const AcMapArgs *ac_map_data_get_args (const AcMapData *self, guint args);
/* The whole number in a field of a UDMF map, or 0. */
int ac_map_data_get_number (const AcMapData *self, AcMapField field);
/* Copies a field of that kind of record, as far as it fits. */
void ac_map_data_get_text (const AcMapData *self, AcElementKind kind, AcMapField field, char *text,
                           gsize size);
/* The texture or flat that a field names, in upper case. FALSE if it names none, as "-" does, or
 * holds the path of a file, which only GZDoom takes. */
gboolean ac_map_data_get_name (const AcMapData *self, AcElementKind kind, AcMapField field,
                               char name[AC_MAP_NAME_SIZE + 1]);
/* For each sidedef, the last linedef that has it, or AC_NONE. */
guint *ac_map_data_dup_owners (const AcMapData *self);

/* New text for a field. */
typedef struct
{
  AcElementKind kind;
  AcMapField field;
  char text[32]; /* a binary field takes its first bytes, zeros too */
} AcMapChange;

/* The x offset of a binary map's sidedef, which some games read as a number of something else. */
AcMapChange ac_map_change_x_offset (guint side, int offset);
/* The floor or ceiling height of a binary map's sector. */
AcMapChange ac_map_change_height (guint sector, gboolean is_ceiling, int height);
/* `map`, which `self` was read from, with the AcMapChange of `changes` made and every other byte
 * kept. Of two changes to one field the first counts. Sorts `changes`. */
AcList *ac_map_data_rewrite (const AcMapData *self, AcList *map, GArray *changes);
