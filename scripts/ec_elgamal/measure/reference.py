# SPDX-License-Identifier: GPL-2.0-only
"""OpenSSL's curves, which give the right answers. Python's bindings lack the small ones."""

import ctypes
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from typing import Any

from ..errors import InputError

OPENSSL_NAMES = {"secp192r1": "prime192v1", "secp256r1": "prime256v1", "sm2": "SM2"}
UNCOMPRESSED = 4
LIBCRYPTO = ctypes.CDLL("libcrypto.so.3")


def openssl(function: str, *arguments: Any, gives: Any = c_int) -> Any:
    call = LIBCRYPTO[function]
    call.restype = gives
    return call(*arguments)


def new(function: str, *arguments: Any) -> c_void_p:
    """Makes an OpenSSL object. Such objects are few and small, so they are never freed."""
    return c_void_p(openssl(function, *arguments, gives=c_void_p))


def to_bignum(value: int) -> c_void_p:
    number = c_void_p()
    openssl("BN_hex2bn", ctypes.byref(number), b"%x" % value)
    return number


def from_bignum(number: c_void_p) -> int:
    return int(openssl("BN_bn2hex", number, gives=c_char_p), 16)


def is_prime(value: int) -> bool:
    return bool(openssl("BN_check_prime", to_bignum(value), None, None) == 1)


class Curve:
    """Points are x and then y, as a harness takes them."""

    def __init__(self, name: str) -> None:
        self.name = name
        nid = openssl("OBJ_sn2nid", OPENSSL_NAMES.get(name, name).encode())
        self.group = new("EC_GROUP_new_by_curve_name", nid)
        modulus = new("EC_GROUP_get0_field", self.group) if self.group else None
        if modulus is None or not is_prime(from_bignum(modulus)):
            raise InputError(f"{name}: expected a prime curve that OpenSSL has, such as secp256r1")
        self.p = from_bignum(modulus)
        self.n = from_bignum(new("EC_GROUP_get0_order", self.group))
        self.field_bytes = (self.p.bit_length() + 7) // 8
        self.order_bytes = (self.n.bit_length() + 7) // 8

    def scalar(self, k: int) -> bytes:
        return k.to_bytes(self.order_bytes, "big")

    def element(self, a: int) -> bytes:
        return a.to_bytes(self.field_bytes, "big")

    def multiple(self, k: int) -> bytes:
        """Returns kG."""
        point = new("EC_POINT_new", self.group)
        openssl("EC_POINT_mul", self.group, point, to_bignum(k), None, None, None)
        encoded = ctypes.create_string_buffer(1 + 2 * self.field_bytes)
        size = c_size_t(len(encoded))
        openssl("EC_POINT_point2oct", self.group, point, UNCOMPRESSED, encoded, size, None)
        return encoded.raw[1:]

    def is_square(self, a: int) -> bool:
        return bool(
            openssl("BN_kronecker", to_bignum(a), to_bignum(self.p), new("BN_CTX_new")) == 1
        )

    def sign(self, secret: int, digest: bytes, nonce: int) -> bytes:
        """Signs with a given nonce, so that the result repeats. Of s and -s, it takes the lower."""
        r = int.from_bytes(self.multiple(nonce)[: self.field_bytes], "big") % self.n
        inverse, key = to_bignum(pow(nonce, -1, self.n)), self.key(secret)
        signature = new("ECDSA_do_sign_ex", digest, len(digest), inverse, to_bignum(r), key)
        s = from_bignum(new("ECDSA_SIG_get0_s", signature))
        return self.scalar(r) + self.scalar(min(s, self.n - s))

    def verifies(self, secret: int, digest: bytes, signature: bytes) -> bool:
        halves = signature[: self.order_bytes], signature[self.order_bytes :]
        pair = new("ECDSA_SIG_new")
        openssl("ECDSA_SIG_set0", pair, *(to_bignum(int.from_bytes(h, "big")) for h in halves))
        return bool(openssl("ECDSA_do_verify", digest, len(digest), pair, self.key(secret)) == 1)

    def key(self, secret: int) -> c_void_p:
        key = new("EC_KEY_new")
        public = bytes([UNCOMPRESSED]) + self.multiple(secret)
        openssl("EC_KEY_set_group", key, self.group)
        openssl("EC_KEY_set_private_key", key, to_bignum(secret))
        openssl("EC_KEY_oct2key", key, public, c_size_t(len(public)), None)
        return key
