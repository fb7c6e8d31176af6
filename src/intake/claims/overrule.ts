// The classifier only weighs words, so it labels any sentence that names a fault as a symptom. These rules correct it,
// using who wrote the sentence and what it is for. They match on the output of `spoken`.

import { any } from "../../ticket/claims/phrases.ts";
import { allClear, changeOfPlan, reservation, sameAgain, slip, withdrawal } from "../../ticket/claims/taking-back.ts";
import { spoken } from "../../ticket/thread/spoken.ts";
import type { Side } from "../../ticket/types/thread.ts";
import type { Label } from "./classify.ts";
import { cues } from "./cues.ts";

/** The start of a sentence, with the small words that may come before its first real one. */
const sentenceStart = "^(?:(?:oke|halo|kak|so|and|but|also|then|now|just|well|yes|yeah|tapi|nanti|lalu|terus) ){0,3}";

// What we say while helping.
const conditional = any(
  `${sentenceStart}(?:if|in case|unless|should (?:it|you|this|that|the)|kalau|misal\\w*|seandainya|bila)`,
);
const invitation = any(`
  let (?:me|us) know; feel free; (?:do not|never) hesitate; reach out; get back to (?:me|us); keep (?:me|us) posted
  (?:tell|ping|contact|message) (?:me|us); i will (?:post|report|let you know)
  kabari; kabarin; kabar kabari; infokan; infoin; hubungi kami; beri tahu; kasih tahu; jangan (?:ragu|sungkan)`);
const askingForDetails = any(String.raw`
  ${sentenceStart}(?:tolong |boleh |bisa |coba )*(?:post|send|share|paste|attach|provide|kirim\w*|lampirkan|minta|screenshot)`);
const command = any(`
  tolong; try; make sure; cek; use; run; restart; clear; update; upgrade; reinstall; delete; remove; set; open; add
  coba; silakan; silahkan; pastikan; hapus; tutup; buka; matikan`);
const instruction = any(String.raw`
  ${sentenceStart}${command.source}(?! not| is| \w+s | \w+ed| saya| kami)
  ${sentenceStart}(?:i think |maybe )?you (?:\w+ )?(?:can|could|should|need to|have to|want to)(?! not| see)`);
const remedyPromised = any("should (?!not)(?:\\w+ )?(?:work|fix|help|do|solve|be enough)");
const aboutOurWork = any(String.raw`
  (?:i|we) (?:can|could|did|do) not (?:\w+ )?(?:reproduce|help|tell|say|know|figure|understand|get this|see (?:any|the|this))
  (?:i am|we are) (?:still |now )?(?:looking|investigating|checking|working on); (?:i|we) (?:will|(?:have )?fixed)
  maaf (?:for|about|atas|untuk); (?:saya|kami) (?:sedang |lagi |akan )?(?:cek|perbaiki|investigasi|telusuri)
  (?:sedang|lagi|akan|sudah) (?:di|kami |saya )(?:cek|perbaiki|tangani); tidak bisa (?:di|me)?repro\w*`);
const explanation = any(`(?:problem|issue) (?:here )?is (?:that|you|your); because; karena; ${cues.cause.source}`);

// What someone did, or is doing, about the problem.
const past = String.raw`(?:(?!need|succeed)\w+ed|ran|set|put|did|made|took|went|rebuilt|reset)`;
const attempt = any(String.raw`
  (?:after|once|when) (?:i|we) (?:had )?${past}; ${sentenceStart}after \w+ing; (?:i|we) (?:have |had |also |already |just )*tried
  ${sentenceStart}(?:already )?tried; ${sentenceStart}(?:i |we )?(?:have |just |also )*${past} .* (?:and|but) .*(?:worked|helped|still|same|no luck|did not)
  ${sentenceStart}\w+ing .*(?:(?:did|does) not (?:help|work|resolve|fix)|made no difference)
  sudah (?:saya |kami )?(?:coba|restart|di\w+|ganti|hapus|update); (?:tadi|kemarin) (?:saya |kami )?coba
  setelah (?:saya |kami |di)\w+ .*(?:bisa|jalan|normal|lancar|berhasil|tetap|masih)`);
const ownEffort = any(String.raw`
  (?:i|we) (?:will|am going to|are going to) (?:\w+ )?(?:try|give|test|check|look)
  (?:i am|i was|we are) (?:\w+ )?trying; when i try; ^if i (?:click|open|run|try); i would agree; ${sentenceStart}will try; let me (?:try|check|test|look|see)
  (?:saya|kami) coba (?:dulu|nanti|lagi); nanti (?:saya |kami )?coba`);
const advice = any(String.raw`
  you; your; for me; should; could; suggest\w*; recommend\w*; work ?around; solution; (?:fixed|solved|resolved) (?:\w+ ){0,2}(?:by|with|in)
  sebaiknya; saran\w*; solusi; bagaimana kalau`);
const wish = any(
  `(?:i|we) would (?:really |also )?(?:like|love); would be (?:really |very )?(?:nice|great|amazing|awesome)`,
);
const didNotHelp = any("still; same; no luck; (?:did|does) not (?:help|work|resolve|fix); no difference; masih; tetap");

// A refusal, by a person or by the system.
const refusal = any(String.raw`
  reject(?:s|ed|ing)?; declin(?:es|ed|ing); denied; denies; cancell?ed; cancels; dropped; (?:not|never) (?:\w+ )?(?:approved|accepted|confirmed)
  ditolak; menolak; tertolak; di ?reject; dibatal\w+; di ?cancel; (?:tidak|belum) (?:bisa )?(?:diterima|disetujui|di ?approve)`);
const person = `(?:${cues.authority.source}|i|we|committee|client|team|saya|kami|tim|komite|direktur|klien)`;
const decider = any(String.raw`
  ${person} (?:has |have |am |sudah )?(?:rejected|rejecting|declined|denied|cancell?ed|dropped|menolak)
  (?:by|oleh|sama|disetujui) (?:the |kak )?${person}; decid\w+; decision; agreed; from now on; going forward
  \w*putuskan; keputusan; \w*sepakat; resmi; mulai (?:sekarang|besok|hari)`);
const plan = any(String.raw`
  request; proposal; idea; plan; change; offer; application; feature; project; release; launch; migration; option; budget
  usul\w*; pengajuan; permintaan; rencana; jadwal; perubahan; proyek; fitur; rilis; opsi; banding; program`);
const bySystem = any(`
  all; every; always; keeps?; (?:gets?|getting) (?:rejected|declined|denied|cancell?ed|dropped); being; automatically; randomly; itself; by the (?:server|api|system|aplikasi|gateway|bank)
  semua; setiap; terus; otomatis; sendiri; padahal; oleh (?:sistem|server); error`);

/** "All refund requests are rejected" is what the system does. "Finance rejected the request" is what a person decided. */
const systemRefuses = (text: string): boolean =>
  refusal.test(text) && !decider.test(text) && (bySystem.test(text) || !plan.test(text));

function saysItIsFixed(text: string): boolean {
  if (!allClear.test(text) || reservation.test(text)) return false;
  // "Login works now, checkout crashes" goes on to a new problem.
  const rest = text.split(allClear).at(-1) ?? "";
  return !cues.fault.test(rest) && !cues.cannot.test(rest);
}

const failed = (text: string): boolean => (didNotHelp.test(text) || cues.fault.test(text)) && !cues.working.test(text);

/** The final label of a sentence: the classifier's, unless one of these rules applies. */
export function overrule(label: Label, sentence: string, side: Side): Label {
  if (label === "question") return label;
  const text = spoken(sentence);
  if (label !== "correction" && changeOfPlan.test(text)) return "decision";
  if (label !== "decision" && (slip.test(text) || withdrawal.test(text))) return "correction";

  if (label === "decision" && systemRefuses(text)) return side === "client" ? "symptom" : "note";
  if ((label === "symptom" || label === "proposal") && saysItIsFixed(text) && !advice.test(text)) return "note";
  if (label === "proposal" && attempt.test(text) && !advice.test(text))
    return side === "client" && failed(text) ? "symptom" : "note";
  if (label === "symptom" && invitation.test(text) && (side === "us" || conditional.test(text))) return "note";
  return side === "us" ? fromUs(label, text) : fromClient(label, text);
}

/**
 * When our side names a fault, it is usually in an instruction, a condition or an explanation. It stays a symptom only
 * if it is none of those.
 */
function fromUs(label: Label, text: string): Label {
  if (label === "expected" && (remedyPromised.test(text) || instruction.test(text)))
    return allClear.test(text) ? "note" : "proposal";
  if (label === "proposal" && invitation.test(text) && conditional.test(text) && !command.test(text)) return "note";
  if (label !== "symptom") return label;
  if (askingForDetails.test(text)) return "question";
  if (instruction.test(text)) return "proposal";
  if (conditional.test(text)) return command.test(text) || cues.could.test(text) ? "proposal" : "note";
  if (aboutOurWork.test(text)) return "note";
  return explanation.test(text) ? "hypothesis" : label;
}

/** When a client says what they are trying or what they would like, that is not a proposal. */
function fromClient(label: Label, text: string): Label {
  if (label === "proposal" && ownEffort.test(text)) return cues.fault.test(text) ? "symptom" : "note";
  if (label === "proposal" && wish.test(text) && !advice.test(text)) return "expected";
  if ((label !== "note" && label !== "smalltalk") || conditional.test(text)) return label;
  // These report a problem without any word for a fault.
  return sameAgain.test(text) || (systemRefuses(text) && bySystem.test(text)) ? "symptom" : label;
}
