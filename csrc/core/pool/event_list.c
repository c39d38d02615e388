/* Events are large, so they are sorted as linked lists, and each is then moved once. They are dealt
 * into buckets by time, and each bucket is merge sorted, which keeps the worst case n log n. */
#include "event_list.h"

#define BUCKETS 512
#define END (-1) /* of a list */

static bool comes_before(const ls_event *a, const ls_event *b) {
    if (a->contact.time != b->contact.time) {
        return a->contact.time < b->contact.time;
    }
    if (a->shot.id != b->shot.id) {
        return a->shot.id < b->shot.id;
    }
    return a->kind == LS_EVENT_TARGET && b->kind == LS_EVENT_TARGET && a->index < b->index;
}

static int merged(ls_event *items, int first, int second) {
    int head = END, *tail = &head;
    while (first != END && second != END) {
        int *taken = comes_before(&items[second], &items[first]) ? &second : &first;
        *tail = *taken;
        tail = &items[*taken].link;
        *taken = *tail;
    }
    *tail = first != END ? first : second;
    return head;
}

/* Takes `count` events off the front of a list, and gives them as a sorted one. */
static int sorted_front(ls_event *items, int *list, int count) {
    if (count == 1) {
        int only = *list;
        *list = items[only].link;
        items[only].link = END;
        return only;
    }
    int first = sorted_front(items, list, count / 2);
    return merged(items, first, sorted_front(items, list, count - count / 2));
}

/* Each link has become the place that its event belongs in. */
static void move_to_places(ls_event *items, int count) {
    for (int i = 0; i < count; i++) {
        while (items[i].link != i) {
            ls_event moving = items[i];
            items[i] = items[moving.link];
            items[moving.link] = moving;
        }
    }
}

void lsi_sort_events(ls_event *items, int count, double dt) {
    int heads[BUCKETS], sizes[BUCKETS];
    int buckets = count < BUCKETS ? count : BUCKETS;
    for (int i = 0; i < buckets; i++) {
        heads[i] = END;
        sizes[i] = 0;
    }
    double per_second = buckets / dt;
    for (int i = count - 1; i >= 0; i--) {
        int bucket = (int)clamped(items[i].contact.time * per_second, 0, buckets - 1);
        items[i].link = heads[bucket];
        heads[bucket] = i;
        sizes[bucket]++;
    }
    int place = 0;
    for (int i = 0; i < buckets; i++) {
        int next = sizes[i] > 0 ? sorted_front(items, &heads[i], sizes[i]) : END;
        while (next != END) {
            ls_event *event = &items[next];
            next = event->link;
            event->link = place++;
        }
    }
    move_to_places(items, count);
}
