#include "document/ac-path-stack.h"

AcStack *
ac_path_dup_stack (AcPath *self, AcStack *stack)
{
  AcStack *inner;

  if (self->outer->len == 0)
    return ac_stack_ref (stack);

  inner = ac_stack_new_over (ac_stack_get_naming (stack), stack, NULL);
  for (guint i = 1; i < self->outer->len; i++)
    ac_stack_push (inner, self->outer->pdata[i]);
  ac_stack_push (inner, self->list);
  return inner;
}
