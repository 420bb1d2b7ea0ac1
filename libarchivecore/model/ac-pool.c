#include "model/ac-pool.h"

#include "model/ac-os.h"

/* An entry, its blob and their headers. */
#define ENTRY_OVERHEAD 184
#define SMALLEST_BLOCK ((gsize) 4 << 10)
/* AddressSanitizer watches only whole allocations, so under it each piece gets a block. */
#ifdef __SANITIZE_ADDRESS__
#define LARGEST_BLOCK ((gsize) 1)
#else
#define LARGEST_BLOCK ((gsize) 512 << 10)
#endif

/* One starts each block and precedes each piece of memory. */
typedef union Header
{
  gatomicrefcount refs;
  union Header *block; /* NULL for memory that has no pool */
  guint64 alignment;
} Header;

AcPool
ac_pool_for_entries (gsize count, gsize text_size)
{
  return (AcPool){ .expected = count * ENTRY_OVERHEAD + text_size };
}

static void
block_unref (Header *block)
{
  if (g_atomic_ref_count_dec (&block->refs))
    g_free (block);
}

void
ac_pool_clear (AcPool *self)
{
  if (self->block != NULL)
    block_unref (g_steal_pointer (&self->block));
}

static void
start_block (AcPool *self, gsize least)
{
  gsize usual = MIN (MAX (self->expected, SMALLEST_BLOCK), LARGEST_BLOCK);
  Header *block;

  ac_pool_clear (self);
  self->used = sizeof (Header);
  self->size = self->used + MAX (usual, least);
  self->expected -= MIN (self->expected, self->size);
  block = g_malloc (self->size);
  ac_os_prepare_memory (block, self->size);
  g_atomic_ref_count_init (&block->refs);
  self->block = block;
}

gpointer
ac_pool_alloc (AcPool *self, gsize size)
{
  gsize whole = (2 * sizeof (Header) + size - 1) / sizeof (Header) * sizeof (Header);
  Header *header;

  if (self == NULL)
    {
      header = g_malloc (sizeof (Header) + size);
      header->block = NULL;
      return header + 1;
    }

  if (whole > self->size - self->used)
    start_block (self, whole);
  header = G_STRUCT_MEMBER_P (self->block, self->used);
  header->block = self->block;
  g_atomic_ref_count_inc (&header->block->refs);
  self->used += whole;
  return header + 1;
}

void
ac_pool_release (gpointer memory)
{
  Header *header = (Header *) memory - 1;

  if (header->block != NULL)
    block_unref (header->block);
  else
    g_free (header);
}
