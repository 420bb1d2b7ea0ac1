#pragma once

#include "document/ac-path.h"
#include "hooks/ac-stack.h"

/* `stack`, whose top is the root archive, under every nested archive that the path entered. */
AcStack *ac_path_dup_stack (AcPath *self, AcStack *stack);
