# SPDX-License-Identifier: GPL-2.0-only
"""The dissector under tshark, and doc/wire-format.md against real captures. Part of .ci/labs."""

import hmac
import re
import struct
import subprocess
import zlib
from itertools import permutations, product

import pytest
from lab_support import SECP256K1, add, decode, multiply, negate, shark
from support import ROOT, simulate

PAGE = (ROOT / "doc" / "wire-format.md").read_text()
PARTS = ("c1", "c2", "enc", "ciphertext", "tag", "plaintext", "r", "s", "piece")
FAULTS = ("bad_header", "bad_length")
TEXT = b"Forty bytes of text make up two blocks.."
FIRST_PAYLOAD = 24 + 16 + 2 + 20 + 8
"""In a UDP capture: after the file's header, the frame's, PPP, IPv4 and UDP."""


def capture(folder, *options):
    return simulate(f"--pcap={folder}/c", "--algorithm=wnaf", *options), folder / "c-0-1.pcap"


def dissect(path, *names, options=()):
    values = shark(path, *(f"ecelgamal.{name}" for name in names), options=options)
    return dict(zip(names, values, strict=True))


def capture_text(folder, *options):
    (folder / "text").write_bytes(TEXT)
    keys = f"--keyDir={folder}/keys"
    return capture(folder, f"--payloadFile={folder}/text", "--transport=udp", keys, *options)[1]


def openssl(*arguments, stdin=b""):
    return subprocess.run(
        ["openssl", *arguments], input=stdin, capture_output=True, check=True
    ).stdout


def read_secret(folder):
    text = openssl("pkey", "-in", folder / "keys/node-4.pem", "-text", "-noout").decode()
    return int(re.sub(r"[\s:]", "", re.search("priv:(.*)pub:", text, re.S)[1]), 16)


@pytest.mark.parametrize(
    "options",
    [
        *(
            f"--transport={transport} --scheme={scheme} {form}"
            for transport, scheme, form in product(
                ("tcp", "udp"),
                ("elgamal", "hybrid", "none"),
                ("", "--compress=false --sign=true --curve=secp521r1"),
            )
        ),
        "--curve=sect233k1 --sign=true",
        *(f"--curve=secp256r1 --cpu=none --scheme=hpke{s}" for s in ("", "-session", "-x25519")),
        "--cpu=none",
        "--transport=udp --ip=6",
        *(f"--transport={t} --ns3::ecc::EcElGamalApplication::Port=5599" for t in ("tcp", "udp")),
    ],
)
def test_every_byte_is_accounted_for(tmp_path, options):
    row, path = capture(
        tmp_path, "--messages=6", "--messageSize=0,1,30,31,3000,5", *options.split()
    )
    found = dissect(path, "sequence", "offset", "plaintext_bytes", *PARTS, *FAULTS)
    pieces = zip(found["sequence"], found["offset"], found["plaintext_bytes"], strict=True)
    messages = [(int(sequence), int(size)) for sequence, offset, size in pieces if offset == "0"]
    assert messages == list(enumerate([0, 1, 30, 31, 3000, 5]))
    shown = sum(len(value) // 2 for part in PARTS for value in found[part])
    assert 38 * len(found["sequence"]) + shown == int(row["ciphertext_bytes"])
    assert bool(found["piece"]) == (row["transport"] == "udp")
    assert bool(found["r"]) == (row["sign"] == "true")
    assert {point[:2] for point in found["c1"] + found["c2"]} <= {"02", "03", "04"}
    assert found["bad_header"] == found["bad_length"] == []


@pytest.mark.parametrize("scheme", ["elgamal", "hybrid", "none", "hpke", "hpke-x25519"])
@pytest.mark.parametrize(
    ("form", "field_bytes"),
    [("--curve=secp256r1", 32), ("--compress=false --sign=true --curve=secp384r1", 48)],
)
def test_the_compact_header(tmp_path, scheme, form, field_bytes):
    sizes = [0, 1, 30, 31, 3000, 5]
    row, path = capture(
        tmp_path,
        *f"--transport=udp --header=compact --cpu=none --scheme={scheme} {form}".split(),
        *("--messages=6", f"--messageSize={','.join(map(str, sizes))}"),
    )
    options = ("-o", f"ecelgamal.field_bytes:{field_bytes}")
    names = ("sequence", "offset", "plaintext_bytes", "signed", *PARTS, *FAULTS)
    found = dissect(path, *names, options=options)
    pieces = list(zip(found["sequence"], found["offset"], found["plaintext_bytes"], strict=True))
    assert [(int(n), int(size)) for n, at, size in pieces if at == "0"] == list(enumerate(sizes))
    # A piece of the long message has 3 bytes, 2 for its size, and 1 or 2 for its offset.
    headers = sum(4 if size != "3000" else 6 if at == "0" else 7 for _, at, size in pieces)
    shown = sum(len(value) // 2 for part in PARTS for value in found[part])
    assert headers + shown == int(row["ciphertext_bytes"])
    assert {flag in ("1", "True") for flag in found["signed"]} == {row["sign"] == "true"}
    assert found["bad_header"] == found["bad_length"] == []


def test_a_stream_with_losses(tmp_path):
    row, path = capture(tmp_path, "--errorRate=0.03")
    assert shark(path, "tcp.analysis.retransmission") != [[]]
    options = ("-o", "tcp.reassemble_out_of_order:true")
    for seen in (path, tmp_path / "c-4-1.pcap"):
        found = dissect(seen, "sequence", *FAULTS, options=options)
        assert found.pop("sequence") == [str(i) for i in range(int(row["messages_verified"]))]
        assert found == {"bad_header": [], "bad_length": []}


def test_the_header_is_as_the_page_says(tmp_path):
    path = capture_text(tmp_path, "--scheme=hybrid", "--sign=true")
    header = path.read_bytes()[FIRST_PAYLOAD:]
    layout = re.findall(r"^\| (\d+) \| (\d) \| `(\w+)`", PAGE, re.M)
    read = {
        name: int.from_bytes(header[int(at) :][: int(size)], "big") for at, size, name in layout
    }
    body = 33 + 40 + 16 + 64
    expected = [0x4543, 1, 1, 3, 32, 0, 4, 0, 40, body, 0, body, zlib.crc32(header[:34])]
    assert list(read.values()) == expected
    del read["magic"]
    assert {name: int(values[0], 0) for name, values in dissect(path, *read).items()} == read


def test_the_sizes_are_as_the_page_says():
    rows = re.findall(r"^\| (sec\w+) \| \d+ \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", PAGE, re.M)
    assert len(rows) == 5
    for curve, *sizes in rows:
        one = (f"--curve={curve}", "--algorithm=wnaf", "--messages=1", "--messageSize=100")
        plain, uncompressed, hybrid, signed = (
            int(simulate(*one, option)["ciphertext_bytes"]) - 38
            for option in ("--sign=false", "--compress=false", "--scheme=hybrid", "--sign=true")
        )
        assert [plain, uncompressed, hybrid, signed - plain] == list(map(int, sizes))


def test_elgamal_decrypts_as_the_page_says(tmp_path):
    found = dissect(capture_text(tmp_path), "c1", "c2")
    curve, blocks = SECP256K1, b""
    for c1, c2 in zip(found["c1"], found["c2"], strict=True):
        mask = multiply(curve, read_secret(tmp_path), decode(curve, c1))
        blocks += add(curve, decode(curve, c2), negate(curve, mask))[0].to_bytes(31, "big")[:30]
    assert blocks == TEXT.ljust(60, b"\0")


def test_hybrid_decrypts_and_verifies_as_the_page_says(tmp_path):
    path = capture_text(tmp_path, "--scheme=hybrid", "--sign=true")
    found = dissect(path, "c1", "ciphertext", "tag", "r", "s")
    c1, ciphertext, tag, r, s = (bytes.fromhex(value) for (value,) in found.values())
    x, _ = multiply(SECP256K1, read_secret(tmp_path), decode(SECP256K1, c1.hex()))
    extracted = hmac.digest(bytes(32), x.to_bytes(32, "big"), "sha256")  # RFC 5869
    key = hmac.digest(extracted, c1 + b"\1", "sha256")
    iv = hmac.digest(extracted, key + c1 + b"\2", "sha256")[:12]
    counter = iv.hex() + "00000002"  # GCM encrypts in counter mode, from 2
    assert openssl("enc", "-aes-256-ctr", "-K", key.hex(), "-iv", counter, stdin=ciphertext) == TEXT

    recipe = f"asn1=SEQUENCE:rs\n[rs]\nr=INTEGER:0x{r.hex()}\ns=INTEGER:0x{s.hex()}\n"
    (tmp_path / "recipe").write_text(recipe)
    openssl("asn1parse", "-genconf", tmp_path / "recipe", "-out", tmp_path / "signature")
    signed = struct.pack(">4I", 0, 4, 0, len(TEXT)) + c1 + ciphertext + tag
    verify = ("-prverify", tmp_path / "keys/node-0.pem", "-signature", tmp_path / "signature")
    assert openssl("dgst", "-sha256", *verify, stdin=signed) == b"Verified OK\n"


@pytest.mark.parametrize(
    ("place", "value", "mend_checksum", "fault"),
    [
        (17, 9, False, "bad_header"),
        (2, 2, True, "bad_header"),  # the version
        (3, 9, True, "bad_length"),  # the scheme
        (4, 3, True, "bad_length"),  # signed, with no signature
        (5, 2, True, "bad_length"),  # a field too small for a block
        (18, 255, True, "bad_length"),  # the plaintext's size
        (30, 255, True, "bad_length"),  # the piece's length
    ],
)
def test_a_damaged_header_is_marked(tmp_path, place, value, mend_checksum, fault):
    path = capture_text(tmp_path)
    content = bytearray(path.read_bytes())
    content[FIRST_PAYLOAD + place] = value
    if mend_checksum:
        checksum = zlib.crc32(content[FIRST_PAYLOAD:][:34])
        struct.pack_into(">I", content, FIRST_PAYLOAD + 34, checksum)
    path.write_bytes(content)
    assert [name for name, values in dissect(path, "c1", *FAULTS).items() if values] == [fault]


@pytest.mark.parametrize(
    "options", ["--transport=udp --header=compact --sign", "--transport=tcp --compress=false"]
)
def test_a_sum_and_its_shares_are_taken_apart(tmp_path, options):
    (tmp_path / "in.csv").write_text("a,b,c,d,e,f,g,h\n0,0,0,0,5,-70,900,11\n")
    sums = ("--scheme=additive", "--flows=to-sink", "--values=2", f"--readings={tmp_path}/in.csv")
    capture(tmp_path, *sums, "--down=1", "--trustees=2/2", *options.split())
    names = ("kind", "round", "meters", "c1", "c2", "share", "challenge", "response")
    found = dissect(tmp_path / "c-4-1.pcap", *names, *FAULTS)
    assert found["kind"] == ["0", "1", "1", "2", "2"] and set(found["round"]) == {"0"}
    assert found["meters"] == ["c0"] and not found["bad_header"] and not found["bad_length"]
    assert found["c1"] == 3 * found["c1"][:2]
    assert [len(number) for number in found["challenge"] + found["response"]] == 8 * [64]
    # Lagrange's weights give f(0) = 2 f(1) - f(2), and either trustee may have answered first.
    generator = "0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"
    shares = [decode(SECP256K1, point) for point in found["share"]]
    for i, value in enumerate((905, -59)):
        hidden = multiply(SECP256K1, abs(value), decode(SECP256K1, generator))
        c2 = decode(SECP256K1, found["c2"][i])
        assert add(SECP256K1, c2, hidden if value < 0 else negate(SECP256K1, hidden)) in [
            add(SECP256K1, multiply(SECP256K1, 2, first), negate(SECP256K1, second))
            for first, second in permutations(shares[i::2])
        ]
