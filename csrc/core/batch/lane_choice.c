#include "lane_choice.h"

#include "lanes_1.h"
#include "lanes_2.h"
#include "lanes_4.h"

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
