package lora

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"meshplan/model/i18n"
)

// Limits on a node's channels (F-9, F-13).
const (
	MaxChannels         = 8
	MaxChannelNameBytes = 11
)

// Key stands for a channel key without holding it: enough to tell equal keys and to hash a channel.
// The zero Key means no encryption.
type Key struct {
	digest [8]byte // of a private key
	public byte    // k of a well-known one-byte key (F-12)
	xor    byte    // of the expanded key's bytes (F-13)
}

var publicKeyStem = []byte{0xd4, 0xf1, 0xbb, 0x3a, 0x20, 0x29, 0x07, 0x59, 0xf0, 0xbc, 0xff, 0xab, 0xcf, 0x4e, 0x69}

// DefaultKey is the public key of the default channel, AQ==.
var DefaultKey = publicKey(1)

func publicKey(k byte) Key {
	if k == 0 {
		return Key{}
	}
	return Key{public: k, xor: xor(publicKeyStem) ^ k}
}

// NewKey expands a pre-shared key by its length (F-12) and keeps no trace of the secret.
func NewKey(psk []byte) (Key, error) {
	switch {
	case len(psk) > 32:
		return Key{}, i18n.Errorf("a channel key has at most 32 bytes, and this one has %d", len(psk))
	case len(psk) == 0:
		return Key{}, nil
	case len(psk) == 1:
		return publicKey(psk[0]), nil
	}
	expanded := make([]byte, (len(psk)+15)/16*16)
	copy(expanded, psk)
	if len(expanded) == 16 && bytes.HasPrefix(expanded, publicKeyStem) && expanded[15] != 0 {
		return publicKey(expanded[15]), nil
	}
	sum := sha256.Sum256(append([]byte("meshplan channel key "), expanded...))
	return Key{digest: [8]byte(sum[:8]), xor: xor(expanded)}, nil
}

const privatePrefix = "private-"

// ParseKey reads a key as the apps show it (base64), as 0x and hex, or as Key.String writes it.
// An error never repeats the text, which may be a secret.
func ParseKey(text string) (Key, error) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "base64:")
	lower := strings.ToLower(text)
	if lower == "default" {
		return DefaultKey, nil
	}
	if lower == "none" {
		return Key{}, nil
	}
	if number, ok := strings.CutPrefix(lower, "simple"); ok {
		if n, err := strconv.ParseUint(number, 10, 8); err == nil && n < 255 {
			return publicKey(byte(n) + 1), nil
		}
	}
	if raw, err := hex.DecodeString(strings.TrimPrefix(lower, privatePrefix)); strings.HasPrefix(lower, privatePrefix) {
		if err != nil || len(raw) != 9 {
			return Key{}, i18n.Errorf("the digest of a private key is damaged; enter the key again")
		}
		return Key{digest: [8]byte(raw[:8]), xor: raw[8]}, nil
	}
	psk, err := DecodeKey(text)
	if err != nil {
		return Key{}, err
	}
	return NewKey(psk)
}

// DecodeKey returns the bytes of a key that is written in base64, or as 0x and hex.
func DecodeKey(text string) ([]byte, error) {
	text = strings.TrimPrefix(text, "base64:")
	digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x")
	if psk, err := hex.DecodeString(digits); err == nil && isHex {
		return psk, nil
	}
	psk, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text))
	if err != nil {
		return nil, i18n.Errorf("a channel key is base64 as the app shows it, or default, or none")
	}
	return psk, nil
}

// Private reports whether the key is a secret, of which this is only the digest.
func (k Key) Private() bool { return k != Key{} && k.public == 0 }

// Public is the one byte that stands for a key that is not private; zero is no encryption (F-12).
func (k Key) Public() byte { return k.public }

// String is safe to store and show: none, default, simpleN for a public key, or a private key's digest.
func (k Key) String() string {
	switch {
	case k == Key{}:
		return "none"
	case k.public == 1:
		return "default"
	case k.public > 1:
		return "simple" + strconv.Itoa(int(k.public)-1)
	}
	return fmt.Sprintf("%s%x%02x", privatePrefix, k.digest, k.xor)
}

// Channel is a name and a key. An empty name stands for the preset's (F-9).
type Channel struct {
	Name string
	Key  Key
}

// DefaultChannel is the channel of a new device.
var DefaultChannel = Channel{Key: DefaultKey}

// Effective returns channels as the radio uses them: default names filled in (F-9), and a secondary
// channel without a key borrowing the primary's (F-12).
func (t Tuning) Effective(channels []Channel) []Channel {
	effective := make([]Channel, len(channels))
	for i, c := range channels {
		effective[i] = Channel{t.ChannelName(c.Name), c.Key}
		if c.Key == (Key{}) {
			effective[i].Key = channels[0].Key
		}
	}
	return effective
}

// Hash is the byte that names an effective channel on air (F-13).
func (c Channel) Hash() byte { return xor([]byte(c.Name)) ^ c.Key.xor }

// Decrypts reports whether this effective channel reads packets sent on the other (F-13).
func (c Channel) Decrypts(other Channel) bool { return c.Key == other.Key && c.Hash() == other.Hash() }

func xor(data []byte) (sum byte) {
	for _, b := range data {
		sum ^= b
	}
	return sum
}
