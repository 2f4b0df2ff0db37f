// SPDX-License-Identifier: GPL-2.0-only

// Preloaded, this makes OpenSSL look like a build with five named curves and no explicit ones.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/objects.h>

static const int KEPT[] = {NID_secp224r1,
                           NID_X9_62_prime256v1,
                           NID_secp384r1,
                           NID_secp521r1,
                           NID_secp256k1};
static const size_t COUNT = sizeof KEPT / sizeof KEPT[0];

size_t
EC_get_builtin_curves(EC_builtin_curve* curves, size_t room)
{
    for (size_t i = 0; i < COUNT && i < room; ++i)
    {
        curves[i] = (EC_builtin_curve){KEPT[i], ""};
    }
    return COUNT;
}

EC_GROUP*
EC_GROUP_new_by_curve_name(int nid)
{
    for (size_t i = 0; i < COUNT; ++i)
    {
        if (KEPT[i] == nid)
        {
            return EC_GROUP_new_by_curve_name_ex(NULL, NULL, nid);
        }
    }
    return NULL;
}

int
EVP_PKEY_fromdata(EVP_PKEY_CTX* context, EVP_PKEY** key, int selection, OSSL_PARAM parameters[])
{
    __typeof__(&EVP_PKEY_fromdata) real = dlsym(RTLD_NEXT, "EVP_PKEY_fromdata");
    return !OSSL_PARAM_locate(parameters, OSSL_PKEY_PARAM_EC_P) &&
           real(context, key, selection, parameters);
}
