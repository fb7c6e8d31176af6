import { any } from "./phrases.ts";

/** The words by which a claim is marked as `hedged`. */
export const hedge = any(String.raw`
  i (?:think|guess|suspect|bet|reckon|believe|assume|feel like|suppose|wonder|thought)
  my (?:\w+ )?(?:guess|theory|hunch); might; may (?:be|have); could (?:be|have|it be); maybe; perhaps; probably
  possibl[ey]; likely; presumably; apparently
  seems?; seemed; appears to; (?:smells|sounds|looks|feels) like; not (?:\w+ )?(?:sure|certain); pretty sure
  chances are; wonder(?:ing)? if; as far as i; afaik; iirc; if i (?:recall|remember); supposedly
  sepertinya; mungkin; kemungkinan; dugaan; diduga; menduga; curiga; bisa jadi; jangan jangan; kalau tidak salah
  (?:kurang|tidak|belum) yakin; (?:saya|kami) (?:rasa|kira|duga|pikir); seingat; setahu; tebakan; feeling; denger
  konon; kali$`);
