/* Getting an entry ready for the ZIP writer, on any thread: packing it, or finding the bytes that
 * can be copied as they are. */
#pragma once

#include "formats/ac-zip-record.h"

/* Larger lumps are packed as a stream, on one core. */
#define ZIP_LARGEST_PACKED_WHOLE ((guint64) 96 << 20)

typedef enum
{
  ZIP_PLAN_PACKED,      /* `packed` holds the data */
  ZIP_PLAN_COPY_RECORD, /* the span is the local header and the data */
  ZIP_PLAN_COPY_DATA,   /* it is only the data */
  ZIP_PLAN_STREAM,
} ZipPlanKind;

typedef struct
{
  ZipPlanKind kind;
  GBytes *packed;
  /* `span` bytes: at `copied`, in a window, or else at `from` in `container`. */
  const guint8 *copied;
  AcBlob *container;
  guint64 from;
  guint64 span;
} ZipPlan;

/* Neighbouring records of the old file, read in one call. Their headers must be looked at anyway,
 * and writing them from memory is quicker than copying them from the file. */
typedef struct
{
  guint8 *data;
  gsize size;        /* how much to read, and then how much was */
  AcBlob *container; /* set when the first entry is copied, which it starts with; owned */
  guint64 offset;
} ZipWindow;

/* Whether a lump that is packed so goes into a ZIP as it is. */
gboolean ac_zip_can_copy (const AcPacking *packing);
/* Fills in `plan`, and `item` but for its offset. `hide_signature` asks for data with no end
 * signature in it. Errors name the entry. */
gboolean ac_zip_plan (ZipPlan *plan, ZipItem *item, const AcEntry *entry, AcLevel level,
                      gboolean hide_signature, ZipWindow *window, GError **error);
void ac_zip_plan_clear (ZipPlan *plan);
