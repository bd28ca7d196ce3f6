#include "window/designer/flash_status.h"

#include <fmt/format.h>

#include "live/clock.h"
#include "window/designer/widgets.h"

namespace starwheel {

void FlashStatus::forget() {
    if (check_) check_->cancel();
    due_s_ = wall_seconds() + 0.4;
    found_.reset();
}

bool FlashStatus::follow(const DocumentFile& document) {
    if (const Result<Written>* const outcome = check_ ? check_->outcome() : nullptr) {
        if (!check_->was_cancelled()) found_ = *outcome ? Failure{} : outcome->error();
        check_.reset();
        return true;
    }
    if (!found_ && !check_ && wall_seconds() >= due_s_ && !document.problem() &&
        !document.scene().allow_flashing)
        check_ =
            std::make_unique<BackgroundJob>(plan_flash_check(document.scene(), {.threads = 1}));
    // The percentage is redrawn now and then, also while nothing plays.
    if (!check_ || wall_seconds() < due_s_) return false;
    due_s_ = wall_seconds() + 1;
    return true;
}

void FlashStatus::draw(const DocumentFile& document) const {
    const Failure& problem = document.problem();
    const Failure& fault = problem || !found_ ? problem : *found_;
    const bool is_skipped = document.scene().allow_flashing;
    const ImU32 color = fault        ? theme::bad
                        : is_skipped ? theme::keyframe
                        : found_     ? theme::good
                                     : theme::quiet;
    ImGui::GetWindowDrawList()->AddCircleFilled(
        ImGui::GetCursorScreenPos() + ImVec2(dp(4), ImGui::GetFrameHeight() / 2), dp(4), color);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + dp(16));
    text(fault ? (fault->code == ErrorCode::flashing ? "Flashes too much" : "Cannot be drawn")
         : is_skipped ? "Flash check skipped"
         : found_     ? "Passes the flash check"
         : check_     ? fmt::format("Checking for flashes, {:.0f}%", 100 * check_->progress())
                      : "Checking for flashes",
         color);
    tooltip(fault ? describe(fault->at({}))
                  : "By the rules of WCAG 2.3.1. It is a check, not a certificate.");
}

}  // namespace starwheel
