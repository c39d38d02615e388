/* Short cuts for the contacts that a pool mostly has: those of a short parabola with a ball, and
 * with the middle of a full tile's face. Anything near an edge or a graze is left to the sweeps. */
#ifndef LSI_PLAIN_CONTACTS_H
#define LSI_PLAIN_CONTACTS_H

#include "../collision/shape.h"
#include "../trajectory/piece.h"
#include "tile_screen.h"

/* Under a stepped engine, each step is a part of its own. */
#define LSI_MOST_PLAIN_PARTS 4

/* start + slope * t + bend * t^2 from the piece's origin, at the piece's time from + t. */
typedef struct lsi_plain_part {
    ls_vec3 start, slope, bend;
    double from, span;
} lsi_plain_part;

typedef struct lsi_plain_stretch {
    const lsi_piece *piece;
    int count; /* 0 if a few parabolas cannot describe it */
    lsi_plain_part parts[LSI_MOST_PLAIN_PARTS];
} lsi_plain_stretch;

typedef enum lsi_plain_verdict {
    LSI_PLAIN_MISS,
    LSI_PLAIN_HIT,
    LSI_PLAIN_UNSURE
} lsi_plain_verdict;

void lsi_plain_stretch_of(lsi_piece *piece, double from, double to, lsi_plain_stretch *stretch);

/* A contact's time is on the piece's clock. Its label has no tag. */
lsi_plain_verdict lsi_plain_tile_contact(const lsi_plain_stretch *stretch,
                                         const lsi_tile_screen *tiles, lsi_shape shape,
                                         ls_contact *contact);

/* With a ball about a body, whose clock is `lag` ahead of the piece's. Starting inside is a hit. */
lsi_plain_verdict lsi_plain_ball_contact(const lsi_plain_stretch *stretch, const ls_body *body,
                                         double lag, double radius, ls_contact *contact);

#endif
