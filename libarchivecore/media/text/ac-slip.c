#include "media/text/ac-slip.h"

/* Shorter names are a letter away from too many others. */
#define SHORTEST_FOR_LETTER 4
#define SHORTEST_FOR_FAR 7
#define LONGEST_AFFIX 4
#define SHORTEST_SURE_SWAP 4
#define SHORTEST_SURE_LETTER 8

static inline gboolean
same (char a, char b)
{
  return (a | 0x20) == (b | 0x20);
}

/* `a` and `b` are what is left of the names between the start and the end that they share. */
static AcSlip
judge (const char *a, gsize n_a, const char *b, gsize n_b, gsize head, gsize tail)
{
  gsize shared = head + tail;

  if (n_a + n_b == 0)
    return AC_SLIP_CASE;
  if (n_a == 2 && n_b == 2 && same (a[0], b[1]) && same (a[1], b[0]))
    return g_ascii_isdigit (a[0]) && g_ascii_isdigit (a[1]) ? AC_SLIP_TAIL : AC_SLIP_SWAP;
  if (n_a <= 1 && n_b <= 1 && shared + 1 >= SHORTEST_FOR_LETTER)
    return tail == 0 || (n_a > 0 && g_ascii_isdigit (a[0])) || (n_b > 0 && g_ascii_isdigit (b[0]))
               ? AC_SLIP_TAIL
               : AC_SLIP_LETTER;
  if (MIN (n_a, n_b) == 0 && MIN (head, tail) == 0 && shared >= SHORTEST_FOR_LETTER
      && n_a + n_b <= MIN (LONGEST_AFFIX, shared / 2))
    return AC_SLIP_FAR;
  return n_a <= 2 && n_b <= 2 && shared >= SHORTEST_FOR_FAR ? AC_SLIP_FAR : AC_SLIP_NONE;
}

void
ac_nearest_offer (AcNearest *self, const char *name)
{
  const char *typed = self->typed;
  gsize length = strlen (name), least = MIN (length, self->length), head = 0, tail = 0;
  AcSlip slip;

  if (MAX (length, self->length) - least > LONGEST_AFFIX)
    return;
  while (head < least && same (typed[head], name[head]))
    head++;
  while (head + tail < least && same (typed[self->length - tail - 1], name[length - tail - 1]))
    tail++;

  slip = judge (typed + head, self->length - head - tail, name + head, length - head - tail, head,
                tail);
  if (slip < self->slip && !g_str_equal (typed, name))
    {
      self->slip = slip;
      self->name = name;
    }
}

gboolean
ac_nearest_is_sure (const AcNearest *self)
{
  return self->slip <= AC_SLIP_SWAP
             ? self->length >= SHORTEST_SURE_SWAP
             : self->slip == AC_SLIP_LETTER && self->length >= SHORTEST_SURE_LETTER;
}
