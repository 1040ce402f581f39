// The digit that a pass sorts by. Digits never straddle the two words of a key.
#include map

var<private> digitMap: Map;
var<private> digitShift: u32;

fn chooseDigit(job: Job) {
  digitShift = job.shift;
  if (PREFIX == 1) {
    digitMap = loadMap();
  }
}

fn digitOf(key: vec2u) -> u32 {
  let bits = ordered(key);
  var word = select(bits.x, bits.y, WIDE == 1 && digitShift >= 32);
  if (PREFIX == 1) {
    word = mapped(digitMap, bits);
  }
  return (word >> digitShift) & (RADIX - 1);
}
