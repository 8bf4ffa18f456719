/* version.h: the release number. The Makefile reads it from here. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define TSUYU_VERSION "0.2.0"

#endif
