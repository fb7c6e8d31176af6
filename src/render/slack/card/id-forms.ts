import type { Language } from "../../../ticket/types/ticket.ts";
import type { FormWords } from "./en-forms.ts";

const languageNames: Record<Language, string> = { en: "Inggris", id: "Indonesia" };

export const formsInIndonesian = (command: string): FormWords => ({
  fault: {
    heading: "Belum ada yang tersimpan.",
    blank: "Harus diisi.",
    tooLong: (max) => `Pendekkan menjadi ${max} karakter.`,
    gone: "Pilihan itu sudah tidak tersedia. Pilih lagi.",
    unused: (field, choices) =>
      `Isian ini tidak akan terpakai. Kembalikan seperti semula, atau ubah “${field}” menjadi “${choices.join("” atau “")}”.`,
    either: (other) => `Isi ini atau “${other}”.`,
    notWords: "Tuliskan dengan kata-kata. Angka saja tidak cukup.",
    notDay: "Tulis tanggalnya sebagai tahun-bulan-hari, misalnya 2026-03-12.",
    sameBuild: "Harus berbeda dari build yang gagal.",
    changedMeanwhile:
      "Belum tersimpan: tiketnya berubah setelah formulir ini dibuka. Ketikan Anda masih ada. Simpan lagi jika masih berlaku.",
    isNow: (field, value) => `• ${field} sekarang: ${value || "kosong"}`,
    leftOver: "Formulirnya berubah sejak dibuka. Salin dari sini isian yang kolomnya sudah tidak ada:",
  },
  form: {
    restored: "Yang tadi Anda ketik di sini dimunculkan lagi. Belum disimpan.",
    noneOfThese: "Bukan salah satunya",
    partOfList: (shown, all) => `Daftar ini memuat ${shown} dari ${all}.`,
    notRead: (reason) => `Utasnya tidak dapat dibaca ulang, jadi pesan baru mungkin belum ada di sini. ${reason}`,
    kind: "Jenis",
    seen: "Apa yang Anda lihat",
    untested: "Yang belum dites",
    untestedHint: "Satu per baris, atau “tidak ada”.",
    remedy: "Yang bisa dilakukan klien",
    forClient: (language) => `Ini dibaca klien, jadi tulis dalam bahasa ${languageNames[language]}.`,
    device: "Perangkat dan sistemnya",
    environment: "Di mana: versi, perangkat, atau server",
    confirms: "Yang dipastikannya",
    vias: { work: "Pekerjaan saya", call: "Telepon atau rapat", dm: "Pesan langsung" },

    phoneFix: {
      title: "Diperbaiki, dicek manual",
      failedBuild: "Build yang gagal",
      passedBuild: "Build yang berhasil",
      seenHint: "Apa yang Anda lakukan, dan apa yang terjadi di tiap build.",
      cause: "*Laporannya akan menyebut penyebab ini:*",
    },
    causeFound: {
      title: "Penyebab ditemukan",
      outcome: "Kesimpulannya",
      outcomes: {
        configuration: "Penyebabnya sebuah pengaturan",
        workaround: "Belum diperbaiki, tetapi ada cara menyiasatinya",
        dependency: "Penyebabnya komponen pihak lain",
        already_fixed: "Versi yang lebih baru sudah memuat perubahannya",
      },
      cause: "Penyebabnya",
      seen: "Dari mana Anda tahu",
      seenHint: "Apa yang Anda cek, dan apa hasilnya.",
    },
    notReproduced: { title: "Tidak bisa direproduksi", tried: "Apa yang Anda coba" },
    reviewVerification: { title: "Tinjau bukti", why: "Alasan Anda menolaknya" },
    released: { title: "Tandai dirilis", version: "Versi" },
    clientSaid: {
      title: "Klien mengonfirmasi",
      message: "Pesan klien yang menyatakan sudah berfungsi",
      words: "Apa kata klien, dan di mana",
      elsewhere: "Atau apa kata mereka di tempat lain, dan di mana",
    },

    note: { title: "Tambah catatan", text: "Satu pernyataan", via: "Asalnya", from: "Siapa yang mengatakannya" },
    claim: {
      title: "Pastikan atau bantah",
      isCause:
        "Ini penyebab dalam bukti tiket ini. Jika dibantah atau diganti, buktinya bisa gugur: tiket yang sudah ditutup terbuka lagi, dan laporan yang terkirim perlu diralat.",
      verdict: "Penilaian",
      verdicts: {
        keep: "Biarkan",
        confirm: "Pastikan benar",
        refute: "Bantah",
        supersede: "Ganti dengan pernyataan lain",
        undo: "Tarik penilaian saya sendiri",
        accept: "Terima, sebagai peninjau",
        reject: "Tolak, sebagai peninjau",
      },
      evidence: "Buktinya",
      saw: "Apa yang Anda lihat sendiri; jika menolak, alasannya",
      needsEvidence: "Tulis apa yang Anda lihat, atau pilih bukti yang sudah ada di tiket.",
      by: "Penggantinya",
    },
    evidence: {
      title: "Tambah bukti",
      kinds: { log: "Log atau catatan", reproduction: "Percobaan reproduksi", test: "Tes" },
      log: "Log, jika ada",
    },
    cite: {
      title: "Kutip pesan ini",
      as: "Kutip sebagai",
      citations: { evidence: "Bukti", owner: "Jawaban owner", client: "Konfirmasi klien bahwa sudah berfungsi" },
      hint: "Jawaban owner harus pesan owner sendiri. Konfirmasi klien harus balasan klien, di tiket yang sudah diverifikasi.",
      ticket: "Tiket",
      keptWhole: "Seluruh pesannya ikut disimpan.",
    },

    wait: {
      title: "Tunggu, atau tanya owner",
      who: "Yang ditunggu",
      hint: (days) => `Tiketnya kembali begitu ada balasan, atau setelah ${days} hari.`,
      parties: { client: "Klien", owner: "Owner", release: "Rilis", vendor: "Vendor, atau pihak lain" },
      question: "Pertanyaan untuk owner",
      owner: "Owner yang ditanya",
      ownerHint: `Threadcase tidak mengirim notifikasi. Minta mereka mengetik ${command}, atau membuka Home Threadcase.`,
    },
    answer: {
      title: "Keputusan Anda",
      decision: "Keputusan Anda",
      hint: "Klien mungkin membaca ini: draf balasan mengutipnya. Jangan sertakan catatan internal.",
      thanks: "Terima kasih. Keputusan Anda tercatat di tiket. Tidak ada yang diposting.",
    },

    details: {
      title: "Detail",
      name: "Judul",
      priority: "Prioritas",
      promised: "Kabar dijanjikan paling lambat",
      promisedHint: "Misalnya 2026-03-12.",
      trackers: "Id tracker",
      trackersHint: "Misalnya ENG-123 atau org/repo#45, dipisahkan koma. Hapus id untuk melepas tautannya.",
      author: "Penulis yang pihaknya keliru",
      side: "Pihaknya",
      sides: { us: "Kita", client: "Klien", none: "Biarkan Threadcase menentukan" },
    },
    split: {
      title: "Pisahkan kendala",
      intro: "Kendala kedua mendapat tiket sendiri, yang membalas ke utas yang sama.",
      name: "Judul tiket baru",
      messages: "Pesan tentang kendala itu",
      claims: "Per pernyataan, jika satu pesan membahas keduanya",
      none: "Tidak ada pesan dengan pernyataan yang masih terbuka, jadi tidak ada yang bisa dipisahkan.",
      done: (ticket) => `${ticket} sudah dipisahkan`,
    },
    duplicate: { title: "Duplikat", original: "Tiket aslinya" },
    otherTicket: "Atau tiket lain: id atau tautannya",
    solved: {
      title: "Sudah beres",
      message: "Pesan yang menyatakannya",
      version: "Versi yang menyelesaikannya",
      cause: "Penyebabnya, menurut laporan",
    },

    reply: { title: "Edit balasan", text: "Balasan Anda. Disimpan sebagai draf, dan belum ada yang diposting" },
  },
});
