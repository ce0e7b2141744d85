// The whole firmware of the emulated machine: a 64 KiB ROM that enters Linux through its PVH entry point.
// The emulator has already placed the unpacked kernel and the initramfs in memory, which spares it a BIOS, a boot
// loader and decompression. scripts/run-avx512.sh defines the upper-case names that are not defined here.

#define ROM 0xf0000
#define ADDRESS(label) (ROM + label - rom_start)
#define BOCHS_BLOCK_BYTES 0x20000

        .code16
rom_start:
        cli
        lgdtl %cs:gdt_pointer - rom_start
        mov $1, %eax
        mov %eax, %cr0
        ljmpl $8, $ADDRESS(protected_mode)

        .code32
protected_mode:
        mov $16, %eax
        mov %eax, %ds
        mov %eax, %es
        mov %eax, %ss

        // Bochs 2.7 loads a RAM image into consecutive host blocks, but hands those blocks out in the order of first
        // use. The image is whole only if it is touched from start to end before any other memory.
        mov $KERNEL_ADDRESS, %esi
1:      mov (%esi), %eax
        add $BOCHS_BLOCK_BYTES, %esi
        cmp $INITRAMFS_ADDRESS + INITRAMFS_BYTES, %esi
        jb 1b

        mov $ADDRESS(start_info), %ebx
        mov $KERNEL_ENTRY, %eax
        jmp *%eax

        .balign 8
gdt:    .quad 0, 0x00cf9b000000ffff, 0x00cf93000000ffff  // null, flat code, flat data
gdt_pointer:
        .word gdt_pointer - gdt - 1
        .long ADDRESS(gdt)

        .balign 8
start_info:                                              // struct hvm_start_info
        .long 0x336ec578, 1, 0, 1                        // magic, version, flags, module count
        .quad ADDRESS(modules), ADDRESS(command_line), 0, ADDRESS(memory_map)
        .long 2, 0                                       // memory map entries, reserved
modules:
        .quad INITRAMFS_ADDRESS, INITRAMFS_BYTES, 0, 0
memory_map:                                              // start, size, type (1 is RAM)
        .quad 0, 0x9f000, 1
        .quad 0x100000, (MEMORY_MIB - 1) << 20, 1
command_line:
        .asciz KERNEL_OPTIONS

        .org 0xfff0                                      // the reset vector
        .code16
        ljmp $ROM >> 4, $0
        .org 0x10000
