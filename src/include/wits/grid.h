#ifndef WITS_GRID_H
#define WITS_GRID_H

#include "types.h"

#endif
