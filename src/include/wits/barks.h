#ifndef WITS_BARKS_H
#define WITS_BARKS_H

#include "types.h"

#endif
