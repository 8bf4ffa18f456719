/* format.h: Sobakasu in the style of its own standard library and samples. */
#ifndef SOBAKASU_FORMAT_H
#define SOBAKASU_FORMAT_H

#include "lang/language.h"

const struct diagnostic *sbk_format(const struct analysis *a, edit_vec *out);

#endif
