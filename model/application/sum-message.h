// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SUM_MESSAGE_H
#define EC_SUM_MESSAGE_H

#include "ns3/ec-curve.h"

namespace ns3::ecc
{

/// What meters, the sink and trustees send each other.
struct SumMessage
{
    /// What its items are.
    enum Kind : uint8_t
    {
        SUM,     ///< Ciphertexts, from a meter to its parent
        REQUEST, ///< Their first points, from the sink to a trustee
        SHARES,  ///< Shares of their decryption, with proofs, from a trustee to the sink
    };

    Kind kind;                   ///< What it is
    uint32_t round;              ///< Counted from 0
    std::vector<Bytes> items;    ///< One for each value
    std::vector<bool> present{}; ///< In a sum: which meters of the sender's branch it holds
};

/// The bytes of such messages. The manual gives the layout.
class SumFormat
{
  public:
    static constexpr uint8_t VERSION = 1;      ///< The layout's version
    static constexpr size_t HEADER_BYTES = 7;  ///< Bytes before the items
    static constexpr uint8_t MAX_VALUES = 255; ///< The most values in one message

    /// Takes the settings that both ends must share.
    SumFormat(const Curve& curve, bool compressed, uint8_t values);

    /// @return the size of a message, without a list of meters
    size_t GetBytes(SumMessage::Kind kind) const;

    /// @return a message's bytes
    Bytes Write(const SumMessage& message) const;

    /**
     * @return the message in these bytes, from a node whose branch has `meters` meters. Throws
     *         RejectedError.
     */
    SumMessage Read(const Bytes& bytes, size_t meters) const;

  private:
    /// @return the first byte of a message
    uint8_t GetType(SumMessage::Kind kind) const;

    bool m_compressed;                 ///< Whether points are compressed
    uint8_t m_values;                  ///< Values in each message
    uint8_t m_fieldBytes;              ///< The size of a coordinate
    std::array<size_t, 3> m_itemBytes; ///< The size of an item, by kind of message
};

} // namespace ns3::ecc

#endif // EC_SUM_MESSAGE_H
