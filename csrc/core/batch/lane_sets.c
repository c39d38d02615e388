#include "lane_sets.h"

lsi_lanes lsi_lanes_up_to(int limit) {
    lsi_lanes lanes = lsi_lanes_4();
    if (lanes.width == 0 || lanes.width > limit) {
        lanes = lsi_lanes_2();
    }
    if (lanes.width == 0 || lanes.width > limit) {
        lanes = lsi_lanes_1();
    }
    return lanes;
}
