// One spelling for each word, so that slang and formal writing reach the classifier alike.

import { remembering } from "../remembered.ts";

/** Each entry is the spelling to use, then its variants. An underscore joins the words of a phrase. */
const spellings = `
  tidak: ga gak gk g nggak ngga ngak nga enggak engga kagak kaga tdk tak ndak nda gx tida ora;
  tidak_bisa: gabisa gakbisa gbs gabs gkbs gbsa gabsa; tidak_ada: gaada gada gakada gda; tidak_mau: gamau;
  tidak_tahu: gatau gtau; tidak_usah: gausah gosah; tidak_jadi: gajadi; tidak_apapun: gpp gapapa;
  tidak_jelas: gajelas gaje; sudah: udah udh sdh dah uda ud sdah telah suda; belum: blm belom blom blum lom;
  bisa: bs bsa dapat dpt dapet; ada: ad adaa; saya: aku gue gw gua sy ak q ane sya aq gwe ku;
  kamu: lu lo elu km kmu anda loe; kami: kmi; kita: kt; dia: doi dy beliau; yang: yg yng; dengan: dgn dg dngn;
  untuk: utk buat bwt tuk untk u/; dari: dr dri; karena: krn karna krna soalnya lantaran sebab gara gegara grgr;
  kalau: kalo klo kl klu klau jika jk bila apabila; tapi: tp tetapi tpi namun; atau: ato atw; juga: jg jga;
  lagi: lg lgi; saja: aja aj sj doang ajah; terus: trs trus mulu melulu selalu slalu sll; lalu: kemudian lantas;
  jadi: jd jdi menjadi; masih: msh masi msih; sampai: sampe smp smpe ampe hingga sampek nyampe nyampai;
  sekarang: skrg skr skg skrng; kemarin: kmrn kemaren kmarin kmren kmrin; tadi: td tdi barusan;
  nanti: ntar nnti tar entar nnt; besok: bsk; setelah: abis stlh sesudah sehabis; sebelum: sblm;
  saat: pas ketika wkt sewaktu; pakai: pake pk pke memakai menggunakan gunakan make pakek;
  kenapa: knp napa mengapa kok koq ko kog knpa ngapa ngapain kenape; bagaimana: gimana gmn gmna bgmn gimn begimana bgaimana piye;
  berapa: brp brapa berapaan brpa; apa: ap apaan; apakah: apkh; kapan: kpn; mana: mn; di_mana: dimana dmn dmna;
  ke_mana: kemana kmn; siapa: sapa; seperti: kayak kyk kek kaya spt sprti ky;
  sepertinya: kayaknya kyknya kayanya keknya kynya kykny tampaknya nampaknya kelihatannya rasanya;
  mungkin: mgkn mngkn barangkali; seharusnya: harusnya hrsnya semestinya mestinya harusny;
  harus: hrs mesti musti wajib kudu; padahal: pdhl pdhal; memang: emang emg; benar: bener bnr betul; begitu: gitu gt;
  begini: gini; sangat: banget bgt bngt bgtt sekali amat; hanya: cuma cuman cm cmn; semua: smua; sama: sm ama;
  mau: mo ingin pengen pgn pingin pengin; tahu: tau; lihat: liat; coba: cb cba nyoba mencoba dicoba;
  tolong: tlg tlng mohon mhn please pls plis plz kindly; maaf: sori sry sorry maap mf apologies;
  terima_kasih: makasih mksh makasi trims thanks thx tks terimakasih tq tengkyu nuhun thankyou ty;
  oke: ok okay okey okee sip siap baik; kak: minn ka kk kakak min admin mimin gan sis bro mas mbak mba pak bu bang om;
  halo: haloo hai hi hello hallo hey hei; error: eror erorr erro galat errors; lambat: lemot lelet lola lamban;
  hilang: ilang; muncul: nongol tampil; masuk: msk msuk; keluar: kluar; terpotong: kepotong; terkirim: kekirim;
  terbaca: kebaca; tersimpan: kesimpan kesimpen; kirim: krm mengirim ngirim; cek: periksa check ngecek mengecek;
  sebaiknya: mending mendingan baiknya enaknya; diputuskan: diputusin; bukan: bkn; langsung: lgsg lsg;
  kendala: masalah gangguan trouble; aplikasi: apk app apps; sedang: sdg; banyak: byk bnyk; hari: hr; nomor: nomer nmr;
  jangan: jgn; supaya: biar agar; sejak: semenjak; tetap: tetep ttp; tiba: tbtb; tanya: nanya;
  dipakai: dipake digunakan; cepat: cepet; menunggu: nunggu; balas: bales; dibalas: dibales; pesan: pesen memesan;
  orang: org; teman: temen; maksud: mksd; dulu: dahulu; setiap: tiap; tanggal: tgl; tersedot: kesedot;
  dicek: diperiksa; datang: dateng; malam: malem; respons: respon; lewat: via melalui; can_not: cannot cant can't;
  will_not: won't wont; do_not: don't dont; does_not: doesn't doesnt; did_not: didn't didnt; is_not: isn't isnt;
  are_not: aren't arent; was_not: wasn't wasnt; has_not: hasn't hasnt; have_not: haven't havent;
  should_not: shouldn't shouldnt; could_not: couldn't couldnt; i_am: i'm im; i_have: i've ive; i_would: i'd;
  i_will: i'll; we_have: we've weve; we_will: we'll; we_are: we're; it_is: it's; that_is: that's thats;
  there_is: there's theres; let_us: let's lets; you_are: you're; you_will: you'll; what_is: what's whats;
  going_to: gonna; because: cuz coz bc cos; probably: prob probs prolly; you: u`;

const standard = new Map(
  spellings.split(";").flatMap((entry) => {
    const [word = "", variants = ""] = entry.trim().split(":");
    return [word, ...variants.trim().split(" ")].map((variant) => [variant, word.split("_")] as const);
  }),
);

/** "lemott" is "lemot". Short words are left alone: "add" is not "ad". */
function drawnOut(word: string): readonly string[] | undefined {
  const single = word.replace(/(\p{L})\1/gu, "$1");
  return single.length > 3 ? standard.get(single) : undefined;
}

// Particles carry tone and no content, and a formal rewrite drops them.
const particles = new Set(
  "sih deh dong donk dunk nih ni tuh loh lho lah kan yah yaa ya nah eh wah duh aduh nya pun toh yak ah woi woy hmm y si".split(
    " ",
  ),
);
const keepsNya =
  /^(?:sepertinya|seharusnya|sebaiknya|sebenarnya|hanya|punya|tanya|jadinya|makanya|maksudnya|akhirnya|biasanya|idealnya|penyebabnya|sebelumnya)$/;

/** A word in lower case as the one or more words that it stands for. A particle stands for none. */
export const standardSpelling = remembering(20_000, spellingOf);

function spellingOf(token: string): readonly string[] {
  if (/\d/.test(token) && !/^\p{L}{3,}2(?:nya)?$/u.test(token))
    return [/^v?\d+\.\d/.test(token) ? "VERSION" : "NUMBER"];
  // "gara2" is "gara-gara", and "bisaaa" is "bisa".
  const word = token
    .replace(/2(nya)?$/, "")
    .replace(/(\p{L})\1{2,}/gu, "$1")
    .replace(/([aiu])\1$/, "$1");
  const known = standard.get(word) ?? drawnOut(word);
  if (known !== undefined) return known;
  if (keepsNya.test(word)) return [word];
  const stem = /^(\p{L}{3,}?)nya$/u.exec(word)?.[1];
  return stem !== undefined ? (standard.get(stem) ?? [stem]) : particles.has(word) ? [] : [word];
}

/**
 * Lower-case words. Numbers, links, code and mentions become capitals that say only what they were. Many rules ask
 * about the same sentence, so those of the thread at hand are remembered.
 */
export const wordsOf = remembering(64, readWords);

function readWords(sentence: string): readonly string[] {
  const plain = sentence
    .slice(0, 600)
    .toLowerCase()
    .replace(/[’`]s\b/g, "'s")
    .replace(/[’‘]/g, "'")
    .replace(/https?:\/\/\S+/g, " LINK ")
    .replace(/`[^`]*`|\[redacted[\w ]*\]/g, " CODE ")
    .replace(/(?<!\w)@\S+|:[a-z_+]{2,}:/g, " ")
    // These ask nothing: "anywhere", "anything", and the "kok" that ends a clause to reassure.
    .replace(/\b(?:di|ke) ?mana(?:2| ?- ?mana)\b/g, "manapun")
    .replace(/\bapa(?:2| ?- ?apa)\b/g, "apapun")
    .replace(/ ko[kq](?<=\p{L} ko.)(?: (?:kak?|min|mas|mbak?|pak|bu))?(?= ?(?:[,.!]|$)| dan\b)/gu, "")
    .replace(/\bjangan(?:2| ?- ?jangan)/g, "jangan jangan")
    .replace(/\b(\p{L}+) ?- ?\1\b/gu, "$1");
  return (plain.match(/[\p{L}\p{N}]+(?:['.][\p{L}\p{N}]+)*|[>→]/gu) ?? []).flatMap((token) =>
    /^[A-Z>→]/.test(token) ? token : /^\p{L}+\.\p{L}/u.test(token) ? "CODE" : standardSpelling(token),
  );
}

/** The words as one string, which is what the cues are matched on. */
export const spoken = (sentence: string): string => wordsOf(sentence).join(" ");
