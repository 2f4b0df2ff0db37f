// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ADX_ROWS_H
#define EC_ADX_ROWS_H

#include "limbs.h"

#ifdef __x86_64__

namespace ns3::ecc
{

// MULX multiplies without touching the flags, and ADCX and ADOX each carry through one flag of
// their own. So the low and the high halves of a row's products are added in two chains at once.

// clang-format off
#define EC_STEP(i, next)                                                                           \
    "mulx 8*" #i "(%[a]), %[lo], %[hi]; adcx %[lo], %[t" #i "]; adox %[hi], %[t" #next "];"
#define EC_STEPS_1 EC_STEP(0, 1)
#define EC_STEPS_2 EC_STEPS_1 EC_STEP(1, 2)
#define EC_STEPS_3 EC_STEPS_2 EC_STEP(2, 3)
#define EC_STEPS_4 EC_STEPS_3 EC_STEP(3, 4)
#define EC_STEPS_5 EC_STEPS_4 EC_STEP(4, 5)
#define EC_STEPS_6 EC_STEPS_5 EC_STEP(5, 6)
#define EC_STEPS_7 EC_STEPS_6 EC_STEP(6, 7)
#define EC_STEPS_8 EC_STEPS_7 EC_STEP(7, 8)
#define EC_STEPS_9 EC_STEPS_8 EC_STEP(8, 9)
#define EC_LIMBS_1 [t0] "+&r"(t[0])
#define EC_LIMBS_2 EC_LIMBS_1, [t1] "+&r"(t[1])
#define EC_LIMBS_3 EC_LIMBS_2, [t2] "+&r"(t[2])
#define EC_LIMBS_4 EC_LIMBS_3, [t3] "+&r"(t[3])
#define EC_LIMBS_5 EC_LIMBS_4, [t4] "+&r"(t[4])
#define EC_LIMBS_6 EC_LIMBS_5, [t5] "+&r"(t[5])
#define EC_LIMBS_7 EC_LIMBS_6, [t6] "+&r"(t[6])
#define EC_LIMBS_8 EC_LIMBS_7, [t7] "+&r"(t[7])
#define EC_LIMBS_9 EC_LIMBS_8, [t8] "+&r"(t[8])
#define EC_ROW(length)                                                                             \
    if constexpr (L == (length))                                                                   \
    {                                                                                              \
        asm("xor %k[t" #length "], %k[t" #length "];" EC_STEPS_##length "adc $0, %[t" #length "]"  \
            : EC_LIMBS_##length, [t##length] "=&r"(t[length]), [lo] "=&r"(lo), [hi] "=&r"(hi)      \
            : [a] "r"(a), "d"(b), "m"(*reinterpret_cast<const Limbs<L>*>(a))                       \
            : "cc");                                                                               \
    }

// clang-format on

/// PortableRows for x86-64 processors since about 2015.
struct AdxRows
{
    static constexpr bool ADX = true; ///< Whether the processor is known to have MULX, ADX and AVX2

    /// t[0..L] = t[0..L) + a[0..L) * b
    template <size_t L>
    EC_INLINE static void MulAddRow(uint64_t* t, const uint64_t* a, uint64_t b)
    {
        static_assert(L <= 9, "a longer row does not fit the registers");
        uint64_t lo;
        uint64_t hi;
        // clang-format off
        EC_ROW(1) EC_ROW(2) EC_ROW(3) EC_ROW(4) EC_ROW(5) EC_ROW(6) EC_ROW(7) EC_ROW(8) EC_ROW(9)
        // clang-format on
    }

    /// t = 2t + the sum of a[i]^2 * 2^(128i). One chain doubles and the other adds.
    template <size_t N>
    EC_INLINE static void DoubleAndAddSquares(Limbs<2 * N>& t, const Limbs<N>& a)
    {
        uint64_t lo;
        uint64_t hi;
        if constexpr (N == 4)
        {
            // clang-format off
#define EC_SQUARE(i, even, odd)                                                                    \
    "mov 8*" #i "(%[a]), %%rdx; mulx %%rdx, %[lo], %[hi];"                                         \
    "adcx %[t" #even "], %[t" #even "]; adox %[lo], %[t" #even "];"                                \
    "adcx %[t" #odd "], %[t" #odd "]; adox %[hi], %[t" #odd "];"
            asm("xor %k[lo], %k[lo];"
                EC_SQUARE(0, 0, 1) EC_SQUARE(1, 2, 3) EC_SQUARE(2, 4, 5) EC_SQUARE(3, 6, 7)
                : EC_LIMBS_8, [lo] "=&r"(lo), [hi] "=&r"(hi)
                : [a] "r"(a.data()), "m"(a)
                : "cc", "rdx");
            // clang-format on
        }
        else // too long for the registers
        {
            uint64_t limb;
            asm("xor %k[lo], %k[lo];"
                ".set ec_i, 0; .rept %c[n];"
                "mov 8*ec_i(%[a]), %%rdx; mulx %%rdx, %[lo], %[hi];"
                "mov 16*ec_i(%[t]), %[x]; adcx %[x], %[x]; adox %[lo], %[x]; mov %[x], "
                "16*ec_i(%[t]);"
                "mov 16*ec_i+8(%[t]), %[x]; adcx %[x], %[x]; adox %[hi], %[x];"
                "mov %[x], 16*ec_i+8(%[t]);"
                ".set ec_i, ec_i + 1; .endr"
                : "+m"(t), [lo] "=&r"(lo), [hi] "=&r"(hi), [x] "=&r"(limb)
                : [a] "r"(a.data()), [t] "r"(t.data()), [n] "i"(N), "m"(a)
                : "cc", "rdx");
        }
    }
};

} // namespace ns3::ecc

#endif // __x86_64__

#endif // EC_ADX_ROWS_H
