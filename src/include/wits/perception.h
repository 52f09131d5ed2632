#ifndef WITS_PERCEPTION_H
#define WITS_PERCEPTION_H

#include "types.h"

#endif
