#include "phased_bound.h"

#include "phases.h"
#include "powered_flight.h"

static bool is_air_still(const ls_projectile *projectile) {
    return is_zero(projectile->def.wind) && is_zero(projectile->def.magnus);
}

double lsi_phased_travel(const ls_projectile *projectile, double speed, double time,
                         double travel) {
    const ls_projectile_def *def = &projectile->def;
    travel = smaller(projectile->speed_clamp * time, travel);
    if (!is_air_still(projectile)) {
        return travel;
    }
    /* Still air only slows a shot, so it is no faster than one with every push behind it. */
    double pull = projectile->strongest_pull;
    lsi_linear linear = lsi_linear_at(projectile, time);
    double boost = boost_at(projectile, &linear, time).length;
    travel = smaller(linear.coast * speed + linear.fall * pull + boost, travel);

    double step = step_of(projectile);
    double driven = def->thrust + pull < def->braking || def->thrust == 0 ? 0 : projectile->burn;
    double slowing = def->braking - pull - (driven == 0 ? def->thrust : 0);
    if (slowing > 0 && driven < LSI_INFINITY) {
        double fastest = speed + (def->thrust + pull) * (driven + step);
        travel = smaller(fastest * (driven + 2 * step + fastest / (2 * slowing)), travel);
    }
    return travel;
}

/* A lower bound on a fall: it gains speed at `pull` until it has `speed`. That is the speed at
 * which all that resists could take half of the real pull, so `pull` is the other half. */
typedef struct descent {
    double speed, pull;
} descent;

static descent descent_of(const ls_projectile *projectile, double pull, double thrust,
                          double fastest) {
    const ls_projectile_def *def = &projectile->def;
    double strongest = projectile->strongest_pull + thrust;
    double resistance = steady_damping(projectile) + strongest / projectile->speed_clamp;
    if (projectile->most_drag > 0) {
        double terminal = sqrt(strongest / projectile->least_drag);
        resistance += projectile->most_drag * larger(fastest, terminal);
    }
    pull -= def->braking;
    pull = resistance > 0 ? pull / 2 : pull;
    return (descent){smaller(pull / resistance, projectile->fall_clamp), pull};
}

double lsi_phased_height(const ls_projectile *projectile, double speed, double from) {
    const ls_projectile_def *def = &projectile->def;
    double step = step_of(projectile);
    double gravity = falling_speed(projectile, def->gravity);
    /* An engine may damp a push before it moves by it. */
    double share = is_stepped(projectile) ? projectile->rule.keep : 1;
    /* A motor that never stops is at worst that much less of a pull. */
    double lasting = projectile->burn < def->lifetime ? 0 : def->thrust;
    double pull = share * (falling_speed(projectile, projectile->pull) - lasting);
    double falling_pull = pull - larger(1 - def->fall_gravity, 0) * gravity;
    double burn = def->thrust > lasting ? projectile->burn : 0;
    if (!(is_air_still(projectile) && falling_pull > 0)) {
        return LSI_INFINITY;
    }
    /* From the end of the burn, it rises against the pull and the least drag. */
    double push = strongest_push(projectile);
    double fastest = smaller(speed + push * burn, projectile->speed_clamp) + push * step;
    double loss = share * projectile->least_drag * square(fastest) / pull;
    double rise = square(fastest) / (2 * pull) * log_ratio(loss);
    double rise_time = fastest / pull * (loss > 0 ? atan(sqrt(loss)) / sqrt(loss) : 1);
    double top = rise + fastest * (burn + 2 * step);

    /* By then, drag has taken off most of any great speed. */
    fastest = smaller(fastest, 2 / (share * projectile->least_drag * rise_time) + push * rise_time);
    descent fall = descent_of(projectile, falling_pull, lasting, fastest);
    double falling = larger(from - (burn + rise_time + 2 * step), 0);
    if (!(fall.pull > 0)) {
        return top;
    }
    double gaining = smaller(falling, fall.speed / fall.pull);
    return top - share * fall.pull * gaining * (falling - gaining / 2);
}
