// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "left-to-right.h"

namespace ns3::ecc
{

namespace
{

/**
 * Wu's Algorithm 1, with each window as long as it can be: about t/(w + 1) additions for t bits,
 * from 2^(w-1) points. As printed, it takes the shortest window, which is double-and-add.
 */
class SlidingWindow : public LeftToRight
{
  public:
    explicit SlidingWindow(unsigned w)
        : LeftToRight(size_t{1} << (w - 1)),
          m_w(w)
    {
    }

  private:
    Digits Recode(const Scalar& k) const override
    {
        return SlidingWindowDigits(k, m_w);
    }

    unsigned m_w; ///< The longest window
};

} // namespace

Algorithm
SlidingWindowAlgorithm()
{
    return {"sliding-window", MakeWindowed<SlidingWindow>, {1, 5, 10}};
}

} // namespace ns3::ecc
