/** Guests that are one boot sector of 16-bit code, and so boot in a second even when emulated. */
const MESSAGE = "poolkeeper: tiny guest is up\r\nmore noise\r\n";
const MESSAGE_AT = 0x100;

export const TINY_WORDS = "tiny guest is up";

const START = [
  "31c0 8ed8 8ec0 fc", // xor ax, ax; mov ds, ax; mov es, ax; cld
  "bb007c b80103 b90200 b600 cd13", // Write this sector over the disk's second, by int 13h.
  "ba0206 b80001 ef", // Enable the power button, in ACPI's PM1 enable register.
  `be007d baf803 b9${MESSAGE.length.toString(16)}00 f36e`, // Write the message to the serial port.
];
const AWAIT_BUTTON = "ba0006 fb f4 ed f6c401 74f8"; // Sleep until the PM1 status register shows a press.
const POWER_OFF = "ba0406 b80020 ef";
const RESET = "baf90c b006 ee";
const HANG = "fa f4 ebfc";

const KINDS = { brief: [POWER_OFF], polite: [AWAIT_BUTTON, POWER_OFF], deaf: [], crashing: [RESET] };

/** A raw disk of 1 MiB. */
export function tinyGuest(kind) {
  const disk = Buffer.alloc(2 ** 20);
  disk.write([...START, ...KINDS[kind], HANG].join("").replaceAll(" ", ""), "hex");
  disk.write(MESSAGE, MESSAGE_AT);
  disk.writeUInt16LE(0xaa55, 510);
  return disk;
}
