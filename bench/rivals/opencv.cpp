#include <opencv2/imgproc.hpp>

#include "rivals.h"

namespace rivals {

// It starts from linear float RGB, ready drawn, and stops at linear light: tone mapping and sRGB
// are not counted.
Draw opencvLens(int w, int h) {
    cv::setNumThreads(1);
    const cv::Size size(w, h);
    cv::Mat light(size, CV_32FC3), vignette(size, CV_32FC3), grain(size, CV_32FC3);
    cv::randu(light, 0, 2);
    cv::randu(vignette, 0.5, 1);
    cv::randn(grain, 0, 0.01);
    return [=, out = cv::Mat(), down = std::vector<cv::Mat>(7),
            up = std::vector<cv::Mat>(7)](int) mutable {
        down[0] = light;
        for (int i = 1; i <= 6; i++) cv::pyrDown(down[i - 1], down[i]);
        up[6] = down[6];
        for (int i = 5; i >= 0; i--) {
            cv::pyrUp(up[i + 1], up[i], down[i].size());
            cv::scaleAdd(up[i], i ? 1 : 0.05, down[i], up[i]);
        }
        cv::multiply(up[0], vignette, out);
        cv::add(out, grain, out);
    };
}

}  // namespace rivals
