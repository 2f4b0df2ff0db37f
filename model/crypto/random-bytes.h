// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_RANDOM_BYTES_H
#define EC_RANDOM_BYTES_H

#include "ns3/ec-scheme.h"
#include "ns3/random-variable-stream.h"

namespace ns3::ecc
{

/// @return a source of bytes that draws on an ns-3 stream. Such bytes are repeatable, not secret.
inline RandomBytes
BytesFrom(Ptr<UniformRandomVariable> stream)
{
    return [stream](uint8_t* bytes, size_t size) {
        // A draw has slightly fewer than 2^32 values, so only three bytes are taken from each.
        for (size_t i = 0; i < size;)
        {
            auto draw = static_cast<uint32_t>(stream->GetValue(0, 1 << 24));
            for (size_t j = 0; j < 3 && i < size; ++j, draw >>= 8)
            {
                bytes[i++] = draw;
            }
        }
    };
}

} // namespace ns3::ecc

#endif // EC_RANDOM_BYTES_H
