import { sourcesInIndonesian } from "../answer/words.ts";
import { githubInIndonesian } from "../github/id.ts";
import { provenanceInIndonesian } from "../reply/provenance.ts";
import { formsInIndonesian } from "./card/id-forms.ts";
import { progressInIndonesian } from "./card/id-progress.ts";
import { queueInIndonesian } from "./card/id-queue.ts";
import type { Ui } from "./en.ts";
import { gapText } from "./en-problems.ts";
import { conversationInIndonesian } from "./id-conversation.ts";
import { inboxInIndonesian } from "./id-inbox.ts";
import { gapsInIndonesian, problemInIndonesian } from "./id-problems.ts";
import { searchInIndonesian } from "./id-search.ts";

export const indonesian = (command: string): Ui => ({
  ...conversationInIndonesian(command),
  problem: (problem) => problemInIndonesian(problem, command),
  gap: (gap) => gapText(gapsInIndonesian, gap),
  caution: {
    stale: () => "Draf ini sudah usang: tiketnya berubah sejak draf ditulis.",
    overtaken: () => "Ada pesan baru sejak ini dicatat. Pastikan drafnya masih benar.",
    unproven_fix: () => "Draf ini menyatakan kendalanya sudah diperbaiki, padahal tiket belum memuat buktinya.",
    unrecorded_release: () => "Draf ini menyatakan perubahannya sudah dirilis, padahal tiket belum mencatat rilisnya.",
    unconfirmed_by_client: () =>
      "Draf ini menyatakan klien sudah mengonfirmasi hasilnya, padahal tiket belum memuatnya.",
    undecided_promise: () => "Draf ini menjanjikan sesuatu, padahal penanggung jawab belum memutuskan.",
    failing: () => "Ada tes lain yang gagal saat terakhir dijalankan.",
    not_merged: (pull) =>
      `Pull request ${pull} belum terlihat di-merge, jadi rilisnya mungkin belum memuat perbaikan ini.`,
    not_pushed: (pull) =>
      `Berkas yang terverifikasi belum pernah di-push ke pull request ${pull}, jadi rilisnya mungkin belum memuatnya.`,
    old_tests_fail: (id) =>
      `Tes yang lolos sebelum perubahan ini kini akan gagal dalam bentuk lamanya (${id}). Pastikan itu memang disengaja.`,
    not_submitted: (repo) => `Perubahan di ${repo} belum punya pull request, jadi rilisnya mungkin belum memuatnya.`,
    other_head: (pull) => `Pull request ${pull} di-merge pada commit lain, bukan yang sudah terbukti.`,
    later_change: () => "Berkasnya berubah setelah bukti ini. Perubahan itu belum diverifikasi, di-push, atau dirilis.",
    wrote_meanwhile: (number) =>
      `Klien menulis lagi saat agen bekerja (pesan ${number}). Itu bisa meralat laporannya, jadi pastikan penyebabnya masih benar.`,
    fails_on_base: () =>
      "Tes atau pemeriksaan repositori tidak lolos. Di base-nya pun tidak. Jika berhenti di kegagalan itu, sisanya belum dites.",
    set_aside: () => "Ada tes lain yang gagal dan dikesampingkan. Alasannya ada di case.md.",
    retracted: () => "Buktinya mengutip pesan yang kemudian diedit atau dihapus.",
    quotes_owner: () => "Draf ini mengutip owner. Periksa apakah ada catatan internal yang tidak boleh dibaca klien.",
    no_cause: () => "Draf ini tidak menyebut penyebabnya. Tambahkan dengan kata-kata yang bisa dibaca klien.",
    redacted: () => "Sebagian isinya disamarkan sebelum disimpan, dan akan terkirim seperti itu.",
    unchecked: (words) =>
      `Ditulis agen tanpa sumber, dan ini tidak ada di utas: ${words}. Belum ada yang memeriksanya.`,
    source_changed: (place) =>
      `Sebuah sumber berubah sejak jawaban itu dikirim: ${place} tidak lagi memuat kutipannya. Periksa kalimat yang didukungnya.`,
    has_version: (version) => `Klien menyebut ${version}, jadi mungkin sudah memiliki perubahan ini.`,
    outdated_answer: (id) =>
      `Jawaban ${id} merujuk ke versi yang sudah dimiliki klien ini, jadi sarannya tidak disertakan.`,
    wrong_language: () => "Tampaknya draf ini tidak memakai bahasa klien.",
    other_language: (id) =>
      `Kalimat dari ${id} tampaknya berbeda bahasa dengan balasan ini. Terjemahkan dulu sebelum dikirim.`,
    reused: (id) =>
      `Draf ini memakai jawaban dari ${id}. Pastikan cocok di sini, dan tidak menyebut siapa pun dari sana.`,
  },
  provenance: provenanceInIndonesian,
  sources: sourcesInIndonesian,
  refused: (ticket) => `Belum bisa. ${ticket} masih memerlukan:`,
  unexpected: (run) =>
    `Terjadi kesalahan tak terduga. \`${command} status\` menampilkan keadaan tiket, dan log Threadcase memuat run ${run}.`,
  working: "Sebentar…",
  noDialog: "Slack tidak membuka dialognya, jadi tidak ada yang dilakukan. Silakan coba lagi.",
  close: "Kembali",
  cancel: "Batal",
  save: "Simpan",
  saved: "Tersimpan",
  open: "Buka",
  back: "Kembali ke tiket",
  previous: "Sebelumnya",
  next: "Berikutnya",
  page: (page, pages) => `Halaman ${page} dari ${pages}`,
  some: (shown, all) => `${shown} dari ${all}`,

  status: {
    captured: "Tercatat",
    triaging: "Triase",
    investigating: "Diselidiki",
    ready_to_change: "Siap diubah",
    implementing: "Dikerjakan",
    verifying: "Diverifikasi",
    draft_ready: "Draf siap",
    closed: "Ditutup",
    blocked: "Terhambat",
    needs_owner_decision: "Perlu keputusan owner",
  },
  kind: {
    symptom: "Gejala",
    expected: "Seharusnya",
    repro: "Langkah",
    environment: "Lingkungan",
    hypothesis: "Dugaan",
    proposal: "Usulan",
    correction: "Ralat",
    decision: "Keputusan",
    question: "Pertanyaan",
    note: "Catatan",
  },
  claimState: { open: "belum dipastikan", confirmed: "sudah pasti", refuted: "terbantah", superseded: "diganti" },
  ending: {
    fixed: "Diperbaiki",
    dependency: "Dependensi",
    configuration: "Konfigurasi",
    workaround: "Solusi sementara",
    already_fixed: "Sudah diperbaiki sebelumnya",
    not_reproduced: "Tidak dapat direproduksi",
    owner_decision: "Keputusan owner",
    answered: "Terjawab",
    solved_in_thread: "Selesai di utas (dilaporkan, belum terbukti)",
    duplicate: "Duplikat",
    wont_fix: "Tidak akan diperbaiki",
    self_resolved: "Pulih sendiri",
    no_response: "Tidak ada kabar",
    archived: "Diarsipkan",
  },
  priority: { low: "Rendah", normal: "Normal", high: "Tinggi", urgent: "Mendesak" },
  basis: { observed: "dilihat Threadcase", attested: "menurut laporan" },

  card: {
    isNew: "Tiket baru",
    readAgain: (changed) => `Dibaca ulang: ${changed === 0 ? "tidak ada perubahan" : `${changed} pesan berubah`}`,
    messages: (number) => `${number.toLocaleString("id")} pesan`,
    notReleased: "belum dirilis",
    released: (version) => `dirilis di ${version}`,
    promised: (day) => `dijanjikan ${day}`,
    confirmed: ":white_check_mark: *Sudah pasti*",
    confirmAgain: ":pencil2: *Diedit setelah dipastikan. Pastikan lagi*",
    guesses: ":thought_balloon: *Dugaan*",
    ruledOut: ":x: *Terbantah*",
    doubted: "mungkin sudah ditarik",
    andMore: (number) => `dan ${number} lainnya`,
    shownBy: "Bukti",
    version: "Versi",
    reported: ":memo: *Dilaporkan, belum dicek*",
    images: ":frame_with_picture: *Gambar yang disimpan, tanpa disamarkan*",
    notRead: ":paperclip: *Berkas yang belum dibaca*",
    incomplete: "Utas ini tidak lengkap: sebagian pesannya tidak dapat dibaca.",
    claims: "Pastikan atau bantah",
    refresh: "Baca ulang utas",
    reopen: "Buka kembali",
    more: "Lainnya…",
    record: "Selengkapnya",
    caseFile: "Lihat case.md",
    review: "Tinjau",
    noClaims: "Belum ada pernyataan yang bisa dipastikan atau dibantah.",
  },
  ...progressInIndonesian(command),
  draft: {
    title: (ticket) => `Draf untuk ${ticket}`,
    heading: "Draf",
    kind: { update: "kabar", question: "pertanyaan", report: "laporan" },
    notSent: "belum dikirim",
    displaced: "Ini ditulis sebelum tiketnya berubah, dan disisihkan:",
    howToSend: (ticket) =>
      `Tidak ada yang diposting sampai Anda mengetik \`${command} send ${ticket}\` dan mengonfirmasi. Teksnya bisa diedit di sana.`,
    draftOnly: "Threadcase berjalan dalam mode draf saja (tanpa scope `chat:write`): salin teksnya dan balas sendiri.",
    links: "Tujuan tautannya:",
    untranslated:
      "Teks yang sudah ditulis tetap disimpan, dan tidak diterjemahkan. “Susun ulang dari tiket” menggantinya dengan templat dalam bahasa ini.",
    holding: "Pakai balasan sementara",
    switchTo: { en: "Ganti ke bahasa Inggris", id: "Ganti ke bahasa Indonesia" },
    copy: "Salin",
    howToCopy: "Pilih teksnya, lalu salin.",
    rebuild: "Susun ulang dari tiket",
    replied: "Sudah saya balas sendiri",
    discard: "Buang",
  },
  send: {
    title: "Kirim balasan",
    submit: "Kirim ke utas",
    to: (thread, channel) => `*Ke:* ${thread} di ${channel}`,
    threadOf: (ticket) => `utas ${ticket}`,
    seenBy: (channel, isPrivate) =>
      `*Terlihat oleh:* ${isPrivate ? "semua anggota channel privat" : "semua yang bisa membaca"} ${channel}`,
    from: (bot) => `*Dari:* aplikasi @${bot}, bukan akun Anda`,
    label: "Balasan",
    afterSending: "Setelah terkirim",
    sequel: { wait: "Tunggu klien", keep: "Tetap saya tangani", close: "Tutup tiketnya" },
    confirmAgain: "Belum ada yang dikirim. Ubah teksnya, atau konfirmasi lagi untuk tetap mengirimnya.",
    submitAnyway: "Tetap kirim",
    hint: "Diposting sekali, seperti di sini, dengan Markdown tampil sebagai format. Mention tidak memberi notifikasi.",
    arrivesAs: "Tampilan draf saat terkirim, sebelum diedit di bawah:",
    tooLongToEdit:
      "Drafnya terlalu panjang untuk kotak ini. Biarkan kosong untuk mengirim draf di atas, atau ketik balasan lain.",
    editKept: (ticket) =>
      `Tidak ada yang dikirim. Ketikan Anda tersimpan sebagai draf: lihat dengan \`${command} draft ${ticket}\`.`,
    editHandedBack: "Ketikan Anda tidak terkirim dan tidak tersimpan sebagai draf. Ini teksnya, untuk disalin:",
    unprovenHint: "Belum ada perbaikan yang terbukti di tiket ini, jadi jangan menjanjikannya.",
    externally_shared: "Channel ini dibagikan ke luar. Orang di luar organisasi Anda akan melihat balasan ini.",
    audience_unknown:
      "Threadcase tidak dapat memeriksa apakah channel ini dibagikan ke luar organisasi. Anggap saja demikian.",
    repeats_sent: "Teks yang sama sudah pernah dikirim di utas ini.",
    news: (number) => `${number} pesan baru atau berubah`,
    thread: "utasnya",
    reply: (ticket) => `Balasan ${ticket}`,
    sent: (reply, thread) => `${reply} terkirim ke ${thread}.`,
    outside: (reply) =>
      `${reply} terposting, tetapi Slack menaruhnya di channel dan bukan di utas, yang pesan pertamanya tampaknya baru dihapus. ` +
      `Minta admin workspace menghapusnya jika perlu.`,
    notPosted: (reply, ticket) =>
      `${reply} dicatat tidak terposting. Ketik \`${command} send ${ticket}\` untuk mencoba lagi.`,
    failed: (reply, reason) => `${reply} tidak terkirim. ${reason} Drafnya tetap tersimpan.`,
    unknown: (reply, thread) =>
      `${reply} belum pasti terposting: jawaban Slack tidak jelas, dan Threadcase belum menemukannya di ${thread}. ` +
      `Mohon lihat di sana. Tiket ini tidak mengirim apa pun sampai Anda memastikannya.`,
    sending: (reply) => `${reply} sedang dikirim.`,
    notSaved: "Threadcase belum berhasil mencatatnya, dan terus mencoba. Jangan kirim ulang balasannya.",
    lookAgain: "Cari lagi",
    wasPosted: "Sudah terposting",
    wasNotPosted: "Tidak terposting",
  },
  ...inboxInIndonesian(command),
  ...queueInIndonesian(command),
  ...githubInIndonesian(command),
  ...searchInIndonesian,
  ...formsInIndonesian(command),
});
