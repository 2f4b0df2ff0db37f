// SPDX-License-Identifier: GPL-2.0-only

#include "peers.h"

#include "../../model/curve/openssl-bridge.h"
#include "../../model/support/text.h"

#include "ns3/ec-error.h"

#include <dlfcn.h>

namespace ns3::ecc
{

namespace
{

// AWS-LC exports the same names as OpenSSL. RTLD_DEEPBIND, where the system has it, makes its
// internal calls reach its own functions.
#ifndef RTLD_DEEPBIND
#define RTLD_DEEPBIND 0
#endif

/// A shared library that stays loaded.
class Library
{
  public:
    /// An empty path means the libraries that are linked in.
    explicit Library(const std::string& path)
        : m_handle(path.empty() ? RTLD_DEFAULT
                                : dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND))
    {
        if (!path.empty() && !m_handle)
        {
            throw InputError("expected a shared library: " + Printable(dlerror()));
        }
    }

    template <class Function>
    Function* Find(const char* name) const
    {
        if (void* symbol = dlsym(m_handle, name))
        {
            return reinterpret_cast<Function*>(symbol);
        }
        throw InputError(std::string("expected a library that has ") + name);
    }

  private:
    void* m_handle;
};

void
Require(bool succeeded)
{
    if (!succeeded)
    {
        throw std::runtime_error("a call to a peer library failed");
    }
}

#define EC_IMPORT(name) decltype(&::name) name = m_library.Find<decltype(::name)>(#name)

/// Any library with OpenSSL's EC interface. Its objects are reused from call to call.
class EcPeer : public Peer
{
  public:
    EcPeer(const Curve& curve, const std::string& path)
        : m_library(path),
          m_pointBytes(1 + curve.GetFieldBytes()),
          m_group(EC_GROUP_new_by_curve_name(FindOpenSslCurve(curve.GetName())))
    {
        if (!m_group)
        {
            throw ConflictError("this library cannot run on " + Printable(curve.GetName()));
        }
        m_points = {EC_POINT_new(m_group), EC_POINT_new(m_group)};
    }

    ~EcPeer() override
    {
        for (EC_POINT* point : m_points)
        {
            EC_POINT_free(point);
        }
        BN_free(m_k);
        BN_CTX_free(m_context);
        EC_GROUP_free(m_group);
    }

    size_t Load(const Bytes& point) override
    {
        m_points.push_back(EC_POINT_new(m_group));
        Require(
            EC_POINT_oct2point(m_group, m_points.back(), point.data(), point.size(), m_context));
        return m_points.size() - 1;
    }

    void MultiplyGenerator(const Bytes& k, Bytes& out) override
    {
        Require(EC_POINT_mul(m_group,
                             m_points[0],
                             BN_bin2bn(k.data(), k.size(), m_k),
                             nullptr,
                             nullptr,
                             m_context));
        Append(out);
    }

    void MultiplyAndAdd(const Bytes& k, size_t p, const Bytes& m, Bytes& out) override
    {
        Require(EC_POINT_mul(m_group,
                             m_points[0],
                             nullptr,
                             m_points[p],
                             BN_bin2bn(k.data(), k.size(), m_k),
                             m_context));
        if (!m.empty())
        {
            Require(EC_POINT_oct2point(m_group, m_points[1], m.data(), m.size(), m_context));
            Require(EC_POINT_add(m_group, m_points[0], m_points[0], m_points[1], m_context));
        }
        Append(out);
    }

  private:
    void Append(Bytes& out)
    {
        out.resize(out.size() + m_pointBytes);
        Require(EC_POINT_point2oct(m_group,
                                   m_points[0],
                                   POINT_CONVERSION_COMPRESSED,
                                   &out[out.size() - m_pointBytes],
                                   m_pointBytes,
                                   m_context));
    }

    Library m_library;
    EC_IMPORT(BN_CTX_free);
    EC_IMPORT(BN_CTX_new);
    EC_IMPORT(BN_bin2bn);
    EC_IMPORT(BN_free);
    EC_IMPORT(BN_new);
    EC_IMPORT(EC_GROUP_free);
    EC_IMPORT(EC_GROUP_new_by_curve_name);
    EC_IMPORT(EC_POINT_add);
    EC_IMPORT(EC_POINT_free);
    EC_IMPORT(EC_POINT_mul);
    EC_IMPORT(EC_POINT_new);
    EC_IMPORT(EC_POINT_oct2point);
    EC_IMPORT(EC_POINT_point2oct);
    size_t m_pointBytes;
    EC_GROUP* m_group;
    BN_CTX* m_context{BN_CTX_new()};
    BIGNUM* m_k{BN_new()};
    std::vector<EC_POINT*> m_points; ///< The result, M, and then those that were loaded
};

/// libsecp256k1's public interface, in which a point is 64 opaque bytes.
class SecpPeer : public Peer
{
  public:
    explicit SecpPeer(const std::string& path)
        : m_library(path)
    {
    }

    ~SecpPeer() override
    {
        m_destroy(m_context);
    }

    size_t Load(const Bytes& point) override
    {
        Require(m_parse(m_context, &m_points.emplace_back(), point.data(), point.size()));
        return m_points.size() - 1;
    }

    void MultiplyGenerator(const Bytes& k, Bytes& out) override
    {
        Key product;
        Require(m_create(m_context, &product, k.data()));
        Append(product, out);
    }

    void MultiplyAndAdd(const Bytes& k, size_t p, const Bytes& m, Bytes& out) override
    {
        Key product = m_points[p];
        Require(m_multiply(m_context, &product, k.data()));
        Key sum = product;
        if (!m.empty())
        {
            Key term;
            const std::array<const Key*, 2> both{&product, &term};
            Require(m_parse(m_context, &term, m.data(), m.size()) &&
                    m_combine(m_context, &sum, both.data(), 2));
        }
        Append(sum, out);
    }

  private:
    using Key = std::array<uint8_t, 64>;

    void Append(const Key& point, Bytes& out)
    {
        constexpr unsigned compressed = 258;
        size_t size = 33;
        out.resize(out.size() + size);
        Require(m_serialize(m_context, &out[out.size() - 33], &size, &point, compressed));
    }

    template <class Function>
    Function* Find(const std::string& name) const
    {
        return m_library.Find<Function>(("secp256k1_" + name).c_str());
    }

    using Tweak = int(void*, Key*, const uint8_t*);
    using Parse = int(void*, Key*, const uint8_t*, size_t);
    using Combine = int(void*, Key*, const Key* const*, size_t);
    using Serialize = int(void*, uint8_t*, size_t*, const Key*, unsigned);

    Library m_library;
    Tweak* m_create{Find<Tweak>("ec_pubkey_create")};
    Tweak* m_multiply{Find<Tweak>("ec_pubkey_tweak_mul")};
    Parse* m_parse{Find<Parse>("ec_pubkey_parse")};
    Combine* m_combine{Find<Combine>("ec_pubkey_combine")};
    Serialize* m_serialize{Find<Serialize>("ec_pubkey_serialize")};
    void (*m_destroy)(void*){Find<void(void*)>("context_destroy")};
    void* m_context{Find<void*(unsigned)>("context_create")(1)};
    std::vector<Key> m_points;
};

} // namespace

std::unique_ptr<Peer>
Peer::OpenSsl(const Curve& curve)
{
    return std::make_unique<EcPeer>(curve, "");
}

std::unique_ptr<Peer>
Peer::AwsLc(const Curve& curve, const std::string& path)
{
    Library(path).Find<void()>("awslc_api_version_num"); // throws if the library is not AWS-LC
    return std::make_unique<EcPeer>(curve, path);
}

std::string
Peer::GetSecpName()
{
    return ToLower("LIBSECP256K1");
}

std::unique_ptr<Peer>
Peer::Libsecp256k1(const std::string& path)
{
    return std::make_unique<SecpPeer>(path);
}

} // namespace ns3::ecc
